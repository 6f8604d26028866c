// Where a value ends, however it is quoted, and whether it looks like a secret.

/** Needs no escaping in JSON, Markdown, HTML or a shell. */
export const MASK = 'REDACTED';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Finder {
  /** Every text with a match has this. It is far cheaper to look for. */
  readonly hint: RegExp;
  readonly find: (text: string) => Iterable<Span>;
}

export interface Value extends Span {
  /** Without its quotes. */
  readonly text: string;
  readonly isQuoted: boolean;
}

/** As it stands, or escaped for JSON or a URL. */
export const QUOTE = /(?:\\{0,15}["'`]|%2[27]|[‘’“”])/.source;
/** Python's `b'`, a shell's `$'`, Erlang's `<<"`, a list of one, or a wrapper such as `Some("`. */
const OPENING = new RegExp(
  `(?:\\[\\]string\\{|\\[ ?|[\\w.]{0,30}\\()?(?:[ubrNE]{1,2}|\\$|<<)?(${QUOTE})`,
  'y',
);
const CLOSING_QUOTES: Record<string, string> = { '‘': '’', '“': '”' };
/** How SQL, YAML and a shell write a single quote between single quotes. */
const INNER_QUOTE = /'(?:'|\\+''|\\*"'\\*"')(?=[^\s,)\]])/y;
/** Ends at a space, a closing quote, an escaped line feed or the next field. */
const BARE =
  /(?:[^\s"'`\\,;&<]|<(?!\/\w)|[,;&](?![\w.;-]{1,64}[=:]|[\s"'\\]|$)|["'`](?=\w)|\\(?![nrt"'\\])){0,16384}/y;
const CLOSING_PUNCTUATION = ')}].:,;&';

/** A value is judged by its start, so that names in a row do not each read all the rest. */
export const JUDGED_LENGTH = 160;

const NO_VALUE =
  /^(?:\*?(?:true|false)|yes|no|nil|null|none|undefined|(?:bearer|basic|token|negotiate)|\[(?:redacted|hidden|masked|filtered|omitted)\]?|[\s*,[\]{}()]*|0xc0[\da-f]{8})$/i;
/** A cut, a variable, a path, an address, a template, a structure or a remark such as `<set to the key`. */
const REFERENCE =
  /^(?:…|\$(?:[A-Z_][A-Z_\d]*|[a-z_]+)$|\$[({]|%[(sv]|\{[{\s\\]|\{$|\{\w+(?:$|:)|[<(][A-Za-z_-]+(?:$|[\s>)])|\(\*|(?:[.~]{0,2}\/[a-z][a-z\d._-]*)(?:\/|$)|[A-Z]:(?:$|\\)|(?:https?|file):\/\/|&?[a-z\d]*\.?[A-Z][A-Za-z]{3,}\{|map\[|-----BEGIN)/;

export function valueAt(text: string, offset: number): Value {
  const [opening, quote] = matchAt(OPENING, text, offset) ?? [];
  const start = offset + (opening?.length ?? 0);
  const end = quote ? endOfQuoted(text, start, quote) : endOfBare(text, start);
  return { start, end, text: text.slice(start, end), isQuoted: !!quote };
}

/** The value as far as it is judged. */
export function startOfValueAt(text: string, offset: number): Value {
  const value = valueAt(text.slice(offset, offset + JUDGED_LENGTH), 0);
  return { ...value, start: offset + value.start, end: offset + value.end };
}

/** It says that there is no secret, or where the secret is. */
export function isPlaceholder(value: string): boolean {
  return NO_VALUE.test(value) || REFERENCE.test(value);
}

/** No word of a sentence is written so. */
export function isNoWord(value: string): boolean {
  return (value.length >= 6 && /[\d!@#$%^*+]|^[A-Za-z]{20}/.test(value)) || looksGenerated(value);
}

/** Letter cases and digits change too often for a name that somebody chose. */
export function looksGenerated(value: string): boolean {
  if (value.length < 8 || !/[a-z]/.test(value) || !/[A-Z]/.test(value) || /[\s{]|=[^=]/.test(value))
    return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return runs.length >= 4 && runs.join('').length / runs.length < 3;
}

/** Masks the pattern's first group. */
export function byPattern(hint: RegExp, pattern: RegExp, confirm?: (value: string) => boolean): Finder {
  const withIndices = new RegExp(pattern, `dg${pattern.flags}`);
  return {
    hint,
    *find(text) {
      for (const match of text.matchAll(withIndices)) {
        const [start = 0, end = 0] = match.indices?.[1] ?? [];
        if (!confirm || confirm(text.slice(start, end))) yield { start, end };
      }
    },
  };
}

/** Masks the value that follows each match. */
export function afterPattern(
  hint: RegExp,
  pattern: RegExp,
  confirm: (value: Value) => boolean = () => true,
): Finder {
  const everywhere = new RegExp(pattern, `g${pattern.flags}`);
  return {
    hint,
    *find(text) {
      let readTo = 0;
      for (const match of text.matchAll(everywhere)) {
        const offset = match.index + match[0].length;
        const judged = startOfValueAt(text, offset);
        if (offset < readTo || isPlaceholder(judged.text) || !confirm(judged)) continue;
        const value = valueAt(text, offset);
        readTo = value.end;
        yield value;
      }
    },
  };
}

export function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(text);
}

export function anyOf(patterns: readonly (RegExp | string)[]): string {
  return `(?:${patterns.map((one) => (typeof one === 'string' ? one : one.source)).join('|')})`;
}

/** At a quote that is escaped no more deeply than the one that opened it, or else at the end of the line. */
function endOfQuoted(text: string, start: number, opening: string): number {
  const bare = opening.replace(/^\\+/, '');
  const [quote, depth] = [CLOSING_QUOTES[bare] ?? bare, opening.length - bare.length];
  let backslashes = 0;
  for (let offset = start; offset < text.length; offset += 1) {
    if (text[offset] === '\n' || text[offset] === '\r') return offset;
    if (text.startsWith(quote, offset) && backslashes % (2 * depth + 2) <= depth) {
      const inner = matchAt(INNER_QUOTE, text, offset)?.[0];
      if (!inner) return offset - Math.min(depth, backslashes);
      offset += inner.length - 1;
    }
    backslashes = text[offset] === '\\' ? backslashes + 1 : 0;
  }
  return text.length;
}

function endOfBare(text: string, start: number): number {
  let end = start + (matchAt(BARE, text, start)?.[0].length ?? 0);
  while (end > start && CLOSING_PUNCTUATION.includes(text.charAt(end - 1))) end -= 1;
  return end;
}
