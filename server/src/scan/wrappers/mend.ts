// What viewers, Markdown and word processors do to a line that is copied through them.
import { stripVTControlCharacters } from 'node:util';

/** k9s writes `[text]` as `[text[]`, so that its screen library takes it for no colour. Go writes `[a map[]]`. */
const ESCAPED_BRACKET = /(\[[\w,;: ."#-]{0,200}[\w."])(?<!map)\[\](?=$|[\s:,])/g;
/** k9s draws it on both sides of a log, and Terraform on the left of an error. */
const BORDER = '│';
/** Not a glob's stars, a banner's, or those that hide a secret. */
const BOLD = /(?<![*\w/])\*\*(?![\s*/])((?:[^*]|\*(?!\*)){1,2000})(?<![\s/])\*\*(?![*\w])/g;
const BOLD_ACROSS_LINES = /^\*\*(?=[\w[])|(?<= [\w'"]{1,80}\.?)\*\*$/;
/** Markdown's, at the start of a line. A fence that only names its language stays. */
const CODE = /^`{1,3}(?=[^`]* )([^`]+)`{0,3}/;
const CURLY_SYNTAX = /(?:\] |[=[—–-])[“”„]/;
const DASHED_STEP = /(Trace\[\d+\]: +)[—–-]{1,3}(?=")/;

/** The same text, if it is not damaged. */
export function mend(text: string): string {
  const uncoloured = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  const inner = uncoloured.startsWith(BORDER) ? withoutBorders(uncoloured) : uncoloured;
  const unstressed = inner.includes('**') ? inner.replace(BOLD, '$1').replace(BOLD_ACROSS_LINES, '') : inner;
  const plain = unstressed.startsWith('`') ? unstressed.replace(CODE, '$1') : unstressed;
  const unescaped = plain.includes('[]') ? plain.replace(ESCAPED_BRACKET, '$1]') : plain;
  return unescaped.includes('“') || unescaped.includes('”') ? straighten(unescaped) : unescaped;
}

function withoutBorders(text: string): string {
  const inner = text.slice(text.startsWith(`${BORDER} `) ? 2 : 1).trimEnd();
  return inner.endsWith(BORDER) ? inner.slice(0, -1).trimEnd() : inner;
}

/** A value between straight quotes may hold curly ones of its own. */
function straighten(text: string): string {
  if (text.includes('"') && !CURLY_SYNTAX.test(text)) return text;
  return text.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'").replace(DASHED_STEP, '$1---');
}
