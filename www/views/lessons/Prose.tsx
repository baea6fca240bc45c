/** Stars around whole words. Those in "2*3*4" or "w * x * b" are left as they are. */
const BOLD = /(?<![\p{L}\p{N}*)])\*([^\s*](?:[^*\n]*[^\s*])?)\*(?![\p{L}\p{N}*(])/u;

/** Text in which *stars* make a phrase bold. */
export function Prose({ children }: { children: string }) {
  const pieces = children.replaceAll(" × ", "\u00a0×\u00a0").split(BOLD);
  return <>{pieces.map((piece, at) => (at % 2 ? <b key={at}>{piece}</b> : piece))}</>;
}
