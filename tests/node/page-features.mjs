// The features of the web platform that the page uses, by their paths in MDN's compatibility data.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "lightningcss";
import { isIdentifier } from "typescript/ast/is";
import { API } from "typescript/sync";
import { root } from "./support.mjs";

const BUILT_IN = /\/lib\.[\w.]+\.d\.ts$/;

/** Every built-in name in the page's TypeScript. The type checker says whose member a name is. */
export function scriptFeatures() {
  const api = new API({ cwd: root });
  const openProjects = ["tsconfig.json", "tsconfig.worker.json"].map((name) => join(root, name));
  const features = new Set();
  for (const { program, checker } of api.createSnapshot({ openProjects }).getProjects()) {
    for (const file of program.getSourceFileNames().filter((name) => /\/(www|js|pkg)\//.test(name))) {
      if (file.includes("node_modules") || file.endsWith(".d.ts")) continue;
      const names = [];
      const visit = (node) => void (isIdentifier(node) ? names.push(node) : node.forEachChild(visit));
      visit(program.getSourceFile(file));
      for (const symbol of new Set(checker.getSymbolAtLocation(names))) {
        if (!symbol?.declarations.some(({ path }) => BUILT_IN.test(path))) continue;
        for (const path of pathsOf(symbol.getParent()?.name, symbol.name)) features.add(path);
      }
    }
  }
  api.close();
  return features;
}

/** Members of mixins, which TypeScript lists apart and MDN lists under the interfaces that have them. */
const MIXINS = [
  [/^Canvas[A-Z]\w+$/, "CanvasRenderingContext2D"],
  [/^Navigator\w+$/, "Navigator"],
  [/^(ARIAMixin|ParentNode|ChildNode)$/, "Element"],
  [/^(HTMLOrSVGElement|GlobalEventHandlers)$/, "HTMLElement"],
  [/^Body$/, "Response"],
  [/^(Float|Int|Uint)\d+(Clamped)?Array$/, "TypedArray"],
  [/^IteratorObject$/, "Iterator"],
];

/** The places where MDN may list a name. */
function pathsOf(parent, name) {
  if (!parent) return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  const type = parent.replace(/^Readonly|Constructor$/g, "");
  const owner = MIXINS.find(([pattern]) => pattern.test(type))?.[1] ?? type;
  return [`api.${owner}.${name}`, `javascript.builtins.${owner}.${name}`];
}

/** The properties, keywords, selectors, at-rules and functions in the built style sheets. */
export function styleFeatures() {
  const folder = join(root, "dist/assets");
  const features = new Set();
  for (const filename of readdirSync(folder).filter((name) => name.endsWith(".css"))) {
    // One declaration on each line.
    const css = transform({ filename, code: readFileSync(join(folder, filename)) }).code.toString();
    for (const [, property, value] of css.matchAll(/^\s*([a-z][a-z-]*): (.*);$/gm)) {
      features.add(`css.properties.${property}`);
      for (const word of value.split(/[\s,]+/)) features.add(`css.properties.${property}.${word}`);
    }
    for (const [, name] of css.matchAll(/:([a-z-]+)/g)) features.add(`css.selectors.${name}`);
    for (const [, name] of css.matchAll(/@([a-z-]+)/g)) features.add(`css.at-rules.${name}`);
    for (const [, name] of css.matchAll(/([a-z-]+)\(/g))
      for (const group of ["types", "types.color", "types.gradient"]) features.add(`css.${group}.${name}`);
  }
  return features;
}

/** The compiler's names for extensions of WebAssembly, and MDN's. */
const WASM_EXTENSIONS = {
  "bulk-memory": "bulk-memory-operations",
  "bulk-memory-opt": "bulk-memory-operations",
  "call-indirect-overlong": "reference-types",
  multivalue: "multi-value",
  "mutable-globals": "api.Global",
  "nontrapping-fptoint": "non-trapping-float-to-int-conversions",
  "sign-ext": "sign-extension-operations",
  simd128: "fixed-width-SIMD",
};

/** The extensions that the compiler has listed in the engine. */
export function wasmFeatures() {
  const engine = new WebAssembly.Module(readFileSync(join(root, "pkg/full/spiral_lab_bg.wasm")));
  const [list] = WebAssembly.Module.customSections(engine, "target_features");
  const names = new TextDecoder().decode(list).match(/[a-z][a-z\d-]+/g);
  return new Set(names.map((name) => `webassembly.${WASM_EXTENSIONS[name] ?? name}`));
}
