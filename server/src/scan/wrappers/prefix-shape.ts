// One treatment for every tool that puts something before each line. The text before a header is
// generalised into a shape, which then finds such a prefix on other lines, whoever's they are.
import { detach } from '../../text/safe-text';

export interface PrefixShape {
  /** It is sticky, and captures each word. */
  readonly pattern: RegExp;
  /** It ends in the container runtime's F (full) or P (partial) tag. */
  readonly hasPartialTag: boolean;
  /** It ends in a field separator, so the line may be a CSV field. */
  readonly separator: string | undefined;
}

const TIME = String.raw`\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?`;
const ISO_TIME = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${TIME}(?:Z|[+-]\d\d:?\d\d)?`;
// The month is in the machine's language.
const SYSLOG_TIME = String.raw`[^ \t\r\n]{2,16} {1,2}\d\d? ${TIME}`;
const WORD = String.raw`[^ \t\r\n]{1,120}`;

// An export's id for the row. It is known by its digits, though a later one may happen to have none.
const ANY_ROW_ID = String.raw`(?<![\w./-])[A-Za-z0-9]{10,64}(?![\w./[-])`;
const ROW_ID = String.raw`(?=[A-Za-z]{0,30}\d{1,30}[A-Za-z]{1,30}\d)${ANY_ROW_ID}`;

/** The parts of a prefix that differ from line to line. */
const VARYING_PARTS = [
  ISO_TIME,
  SYSLOG_TIME,
  TIME,
  String.raw`(?<![\w./-])[0-9a-f]{8}[0-9a-f-]{16,56}\b`,
  ROW_ID,
  // A number on its own is a counter or a time. One in a name (`cp-1`, `k3s[812]`) tells streams apart.
  String.raw`(?<![\w./-]|\w\[) {0,12}\d{1,20}(?:[./]\d{1,9}){0,2}(?![\w./]|-\w)`,
];
const VARYING = new RegExp(VARYING_PARTS.map((part) => `(${part})`).join('|'), 'g');
const PARTIAL_TAG = /(?<=std(?:out|err) )[FP] $/;
const NAME = String.raw`[A-Za-z\d\u00c0-\u1fff\u3040-\ud7ff][\w./\u00c0-\u1fff\u3040-\ud7ff-]{0,400}(?:\[\d+\])?`;
const NAME_OR_OTHER = new RegExp(`(${NAME})|( +(?=\\S))|[^]`, 'g');

const UNIT = String.raw`[\w./-]{1,60}`;
// Behind `--timestamps`, "fatal error: " and "Error: failed: " are no host and unit.
const HOST_AND_UNIT = String.raw`${WORD} ${UNIT}\[\d+\]|(?<!\dZ |\.\d{9}[+-]\d\d:\d\d )${WORD}(?<!:) ${UNIT}`;

const GENERATED_POD = String.raw`[a-z0-9][a-z0-9-]{0,200}-[b-df-hj-np-tv-z2-9]{8,10}-[b-df-hj-np-tv-z2-9]{5}`;
/** kubetail's and Skaffold's, stern's, and Compose's. */
const OF_POD = String.raw`\[${GENERATED_POD}(?: [a-z0-9-]{1,63})?\] |${GENERATED_POD} [a-z][a-z0-9-]{0,62} |[a-z][\w.-]{0,100}[-_]\d{1,3} {1,40}\| `;

const WELL_KNOWN = new RegExp(
  String.raw`^(?:\[(?:pod|node|file)/${WORD}\] )?(?:${ISO_TIME} std(?:out|err) [FP] |(?:${SYSLOG_TIME}|${ISO_TIME}) (?:${HOST_AND_UNIT}): |\d{4}-\d\d-\d\dT${TIME}(?:Z|[+-]\d\d:\d\d) )|^\[(?:pod|node|file)/${WORD}\] |^(?:${OF_POD})`,
);

/** The length of a prefix that is recognised before any header has been seen behind it, or 0. */
export function wellKnownLength(line: string): number {
  return WELL_KNOWN.exec(line)?.[0].length ?? 0;
}

export function shapeOf(prefix: string): PrefixShape {
  const hasPartialTag = PARTIAL_TAG.test(prefix);
  const body = hasPartialTag ? prefix.slice(0, -2) : prefix;
  // Text that runs straight into a header is the stump of another line, and names nothing.
  const generalise = /\w$/.test(prefix) ? escapeLiteral : withWordsCaptured;
  let source = '';
  let offset = 0;
  for (const match of body.matchAll(VARYING)) {
    const part = VARYING_PARTS[match.indexOf(match[0], 1) - 1];
    source += `${generalise(body.slice(offset, match.index))}(?:${part === ROW_ID ? ANY_ROW_ID : part})`;
    offset = match.index + match[0].length;
  }
  // Editors and runtimes trim the space that would end an empty line.
  const ending = (generalise(body.slice(offset)) + (hasPartialTag ? '[FP] ' : '')).replace(
    /(?<=\S) $/,
    '(?: |$$)',
  );
  return {
    pattern: new RegExp(detach(source + ending), 'y'),
    hasPartialTag,
    separator: /[,;\t]$/.exec(prefix)?.[0],
  };
}

/** Tools pad names to one width. */
function withWordsCaptured(text: string): string {
  return text.replace(NAME_OR_OTHER, (character, name?: string, padding?: string) => {
    if (name) return `(${NAME})`;
    return padding ? ' +' : escapeLiteral(character);
  });
}

function escapeLiteral(literal: string): string {
  return literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
