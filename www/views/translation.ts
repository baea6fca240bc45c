// Keeps the page working while the browser translates it.
//
// A translator replaces text nodes with nodes of its own. Preact would go on writing to the old ones, which
// nobody sees. So each old node goes back into its element, empty. When Preact next changes that element,
// its English comes back, and the translator translates the new text.

import { options, type VNode } from "preact";

const CODE_AND_NUMBERS = new Set(["code", "kbd", "output", "pre", "samp", "var"]);
/** Such as "97.5%" or "x₁": something to read, but no word. */
const isWordless = (text: unknown) =>
  typeof text === "number" || (typeof text === "string" && text !== "" && !/\p{L}{2}/u.test(text));

/**
 * Spread onto an element that a translator must leave alone. The capital letter makes Preact set the
 * attribute. Otherwise it sets the property, which reads "no" as true and cannot be removed again.
 */
export const untranslated: Record<string, string> = { Translate: "no" };

/** An element as Preact had it before the translator came. */
interface Original {
  children: Node[];
  texts: Map<Text, string>;
}

const originals = new WeakMap<Node, Original>();

/** `mount` makes the first render. */
export function allowTranslation(mount: () => void): void {
  // Each `takeRecords` whose result is unused discards the changes that this file has made.
  const observer = new MutationObserver((records) => {
    noteTranslations(records);
    observer.takeRecords();
  });
  const render = (work: () => void) => {
    noteTranslations(observer.takeRecords());
    observer.takeRecords();
    work();
    noteRendering(observer.takeRecords());
    observer.takeRecords();
  };

  const earlierHook = options.vnode;
  options.vnode = (vnode: VNode) => {
    const { type, props } = vnode;
    if (typeof type === "string" && (CODE_AND_NUMBERS.has(type) || isWordless(props.children)))
      Object.assign(props, untranslated);
    earlierHook?.(vnode);
  };
  options.debounceRendering = (work) => queueMicrotask(() => render(work));
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  render(mount);
}

/** Changes that were made outside a render. */
function noteTranslations(records: MutationRecord[]): void {
  const movesIn = new Map<Node, MutationRecord[]>();
  for (const record of records)
    if (record.type === "childList")
      movesIn.set(record.target, [...(movesIn.get(record.target) ?? []), record]);
  for (const [parent, moves] of movesIn) keepTextNodes(parent, moves);

  // A signal writes straight to its text node.
  for (const { target } of records) {
    if (!(target instanceof Text && target.parentNode)) continue;
    const original = originals.get(target.parentNode);
    if (original?.texts.delete(target)) restore(target.parentNode, original);
  }
}

function keepTextNodes(parent: Node, moves: MutationRecord[]): void {
  const original = originals.get(parent) ?? { children: childrenBefore(parent, moves), texts: new Map() };
  const { children, texts } = original;
  // "Show original" puts the old nodes back itself.
  if (moves.some(({ addedNodes }) => [...addedNodes].some((node) => texts.has(node)))) {
    restore(parent, original);
    return;
  }
  for (const [at, node] of children.entries()) {
    if (!(node instanceof Text) || node.parentNode === parent) continue;
    // Some translators wrap the node, and do not drop it.
    node.replaceWith(node.cloneNode());
    if (!texts.has(node)) texts.set(node, node.data);
    node.data = "";
    parent.insertBefore(node, children.slice(at).find((next) => next.parentNode === parent) ?? null);
  }
  // Without replaced text this was no translation: an extension has added something, for example.
  if (texts.size > 0) originals.set(parent, original);
}

/** Works back from the present children, through the moves that led to them. */
function childrenBefore(parent: Node, moves: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const { addedNodes, removedNodes, previousSibling } of [...moves].reverse()) {
    children = without(children, addedNodes);
    children.splice(previousSibling ? children.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  return children;
}

function without(nodes: Node[], unwanted: NodeList): Node[] {
  const set = new Set(unwanted);
  return nodes.filter((node) => !set.has(node));
}

/** Changes that Preact made. */
function noteRendering(records: MutationRecord[]): void {
  const changed = new Map<Node, Original>();
  for (const record of records) {
    const parent = record.type === "childList" ? record.target : record.target.parentNode;
    const original = parent && originals.get(parent);
    if (!original) continue;
    if (record.target instanceof Text) original.texts.delete(record.target);
    else repeatMove(original, record);
    changed.set(parent, original);
  }
  for (const [parent, original] of changed) restore(parent, original);
}

/** Makes in `original` the move that Preact has made among the translator's nodes. */
function repeatMove(original: Original, { addedNodes, removedNodes, nextSibling }: MutationRecord): void {
  const children = without(original.children, removedNodes);
  let next = nextSibling;
  while (next && !children.includes(next)) next = next.nextSibling;
  children.splice(next ? children.indexOf(next) : children.length, 0, ...addedNodes);
  original.children = children;
}

function restore(parent: Node, { children, texts }: Original): void {
  originals.delete(parent);
  for (const [node, text] of texts) node.data ||= text;
  for (const node of [...parent.childNodes]) if (!children.includes(node)) node.remove();
  // Only nodes that are out of order move, since moving a control takes away its focus.
  for (const [at, node] of children.entries())
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
}
