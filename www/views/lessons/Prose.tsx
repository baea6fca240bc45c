import { untranslated } from "../translation.ts";

/** Stars around whole words. Those in "2*3*4" or "w * x * b" are left as they are. */
const BOLD = /(?<![\p{L}\p{N}*)])\*([^\s*](?:[^*\n]*[^\s*])?)\*(?![\p{L}\p{N}*(])/u;

/** Text in which *stars* make a phrase bold. */
export function Prose({ children }: { children: string }) {
  const pieces = children.replaceAll(" × ", "\u00a0×\u00a0").split(BOLD);
  return (
    <>{pieces.map((piece, at) => (at % 2 ? <b key={at}>{withFormulas(piece)}</b> : withFormulas(piece)))}</>
  );
}

const SYMBOL = String.raw`−?(?:ln(?:\([^)]*\))?|randn|(?:xy|x|y)²?)`;
const TERM = String.raw`\(?(?:${SYMBOL}|−?[\d.]*\d)\)?`;
/** Such as "x² + y²", "0.1 × randn" or "y" alone, which a translator could take for a word. */
const FORMULA = new RegExp(String.raw`(^|[\s“])(${TERM}(?:\s[+×·÷=]\s${TERM})+|${SYMBOL})(?![\p{L}\d])`, "u");

function withFormulas(text: string) {
  return text.split(FORMULA).map((piece, at) =>
    at % 3 === 2 ? (
      <span key={at} {...untranslated}>
        {piece}
      </span>
    ) : (
      piece
    ),
  );
}
