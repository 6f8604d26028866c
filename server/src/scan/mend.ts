// What viewers and word processors do to a line that is copied through them.
import { stripVTControlCharacters } from 'node:util';

/** k9s writes `[text]` as `[text[]`, so that its screen library takes it for no colour. Go writes `[a map[]]`. */
const ESCAPED_BRACKET = /(\[[\w,;: ."#-]{0,200}[\w."])(?<!map)\[\](?=$|[\s:,])/g;
/** k9s draws it on both sides of a log, and Terraform on the left of an error. */
const BORDER = '│';
const CURLY_SYNTAX = /(?:\] |[=[—–-])[“”„]/;
const DASHED_STEP = /(Trace\[\d+\]: +)[—–-]{1,3}(?=")/;

/** The same text, if it is not damaged. */
export function mend(text: string): string {
  const uncoloured = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  const plain = uncoloured.startsWith(BORDER) ? withoutBorders(uncoloured) : uncoloured;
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
