// One treatment for every tool that puts something before each line. The text before a header is
// generalised into a pattern, which then finds the same prefix on lines that have no header.
import { detach, excerpt } from '../words/log-text';
import { decode, matchEnd, type Span } from './bytes';

export interface Prefix {
  /** It captures each part that varies. */
  readonly pattern: RegExp;
  /** The pod or process that the prefix names, or ''. */
  readonly stream: string;
  /** It ends in the container runtime's F (full) or P (partial) tag. */
  readonly hasPartialTag: boolean;
  /** It ends in a field separator, so the line may be a CSV field. */
  readonly separator: string | undefined;
}

// Frozen, so that a forked reader still knows it by its identity.
export const NO_PREFIX: Prefix = Object.freeze({
  pattern: /(?:)/y,
  stream: '',
  hasPartialTag: false,
  separator: undefined,
});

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
  String.raw`\b(?:DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|debug|info|notice|warn(?:ing)?|error)(?![\w-])`,
  // A number on its own is a counter or a time. One in a name (`cp-1`, `k3s[812]`) tells streams apart.
  String.raw`(?<![\w./-]|\w\[) {0,12}\d{1,20}(?:[./]\d{1,9}){0,2}(?![\w./]|-\w)`,
];
const VARYING = new RegExp(VARYING_PARTS.map((part) => `(${part})`).join('|'), 'g');
const PARTIAL_TAG = /(?<=std(?:out|err) )[FP] $/;
const NOT_A_NAME = /logging before flag\.Parse|\bstderr\b/g;
const NAME = /[\p{L}\p{N}][\p{L}\p{N}_./-]*(?:\[\d+\])?/gu;

/** Prefixes that are recognised before any header has been seen behind them. */
const WELL_KNOWN = new RegExp(
  String.raw`(?:\[pod/${WORD}\] )?(?:${ISO_TIME} std(?:out|err) [FP] |(?:${SYSLOG_TIME}|${ISO_TIME}) ${WORD} [\w./-]{1,60}(?:\[\d+\])?: |\d{4}-\d\d-\d\dT${TIME}(?:Z|[+-]\d\d:\d\d) )|\[pod/${WORD}\] `,
  'y',
);

const MAX_RECENT = 32;
const MAX_STREAM_NAME = 160;

export class Prefixes {
  /** The latest first. */
  private recent: Prefix[] = [];

  /** The longest known prefix of a line. */
  find(span: Span): Prefix {
    let best = NO_PREFIX;
    let bestEnd = span.start;
    for (const prefix of this.recent) {
      const end = prefixEnd(prefix, span);
      if (end > bestEnd) [best, bestEnd] = [prefix, end];
    }
    const wellKnownEnd = best === NO_PREFIX ? matchEnd(WELL_KNOWN, span.bytes, span.start) : -1;
    return wellKnownEnd < 0 ? best : this.learn(span.bytes.slice(span.start, wellKnownEnd));
  }

  learn(bytes: string): Prefix {
    const prefix = generalise(bytes);
    const others = this.recent.filter(({ pattern }) => pattern.source !== prefix.pattern.source);
    this.recent = [prefix, ...others.slice(0, MAX_RECENT - 1)];
    return prefix;
  }
}

/** -1 unless the span has this prefix. */
export function prefixEnd(prefix: Prefix, span: Span): number {
  return prefix === NO_PREFIX ? span.start : matchEnd(prefix.pattern, span.bytes, span.start);
}

/** Where a line's own text begins. -1 unless it has this prefix, and is not tagged as a piece of a line. */
export function startBehind(prefix: Prefix, line: Span): number {
  const start = prefixEnd(prefix, line);
  return start >= 0 && prefix.hasPartialTag && isTaggedPartial(line.bytes, start) ? -1 : start;
}

export function isTaggedPartial(bytes: string, textStart: number): boolean {
  return bytes[textStart - 2] === 'P' || bytes[textStart - 1] === 'P';
}

function generalise(bytes: string): Prefix {
  const hasPartialTag = PARTIAL_TAG.test(bytes);
  const body = hasPartialTag ? bytes.slice(0, -2) : bytes;
  let source = '';
  let constant = '';
  let offset = 0;
  for (const match of body.matchAll(VARYING)) {
    const literal = body.slice(offset, match.index);
    const part = VARYING_PARTS[match.indexOf(match[0], 1) - 1];
    source += `${escapeLiteral(literal)}(${part === ROW_ID ? ANY_ROW_ID : part})`;
    constant += `${literal} `;
    offset = match.index + match[0].length;
  }
  const tail = body.slice(offset);
  // Editors and runtimes trim the space that would end an empty line.
  const ending = (escapeLiteral(tail) + (hasPartialTag ? '[FP] ' : '')).replace(
    /(?<=\S) $/,
    '(?: |(?![^\\r\\n]))',
  );
  return {
    pattern: new RegExp(detach(source + ending), 'dy'),
    // Text that runs straight into a header is the stump of another line, and names nothing.
    stream: /\w$/.test(bytes) ? '' : streamName(constant + tail),
    hasPartialTag,
    separator: /[,;\t]$/.exec(bytes)?.[0],
  };
}

function streamName(constantBytes: string): string {
  const names = decode(constantBytes).replace(NOT_A_NAME, '').match(NAME) ?? [];
  return excerpt(names.join(' '), MAX_STREAM_NAME);
}

function escapeLiteral(literal: string): string {
  return literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
