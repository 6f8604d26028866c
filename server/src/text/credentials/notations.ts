// How configurations, languages and sentences join a name to its value.
import { anyOf, matchAt, QUOTE, startOfValueAt, valueAt, type Span } from './values';

/** What stands between a name and its value. The first that matches counts. */
const SEPARATORS = {
  /** klog's and YAML's forms for a value of several lines. */
  block: /=<\r?\n\t|: [|>][-+]?\r?\n[ \t]+/,
  /** The next field of a pair such as `name: DB_PASSWORD, value: …`. */
  pair: `(?:${QUOTE}|</\\w{1,8}>)?,?(?:\\s|\\\\{1,8}n){0,40}(?:<value>|u?${QUOTE}?(?:parameter)?value${QUOTE}? ?[:=] ?)`,
  element: /(?<=<[\w.:-]{1,60})>(?:<!\[CDATA\[)?/,
  bytes: `${QUOTE}?: ?(?:\\[\\](?:byte|uint8)\\{|\\[(?=\\d{2,3} \\d))`,
  /** Go's spew, PHP's var_dump, and the API's validation. */
  typed: `${QUOTE}?\\]?(?:: \\(string\\) \\(len=\\d{1,6}\\) |=>\\s{0,40}string\\(\\d{1,6}\\) |: Invalid value: )`,
  json: `${QUOTE}\\]? {0,40}(?::|=>?|%3A)\\s{0,40}(?=(?:\\[\\]string\\{|\\[ ?|[\\w.]{1,30}\\()?[ub]{0,2}${QUOTE}|\\d{4})`,
  equals: /\]?[ \t]{1,80}(?:=>?|:=|->)[ \t]{1,80}|\]?=>|\]?=(?!=)| =(?![\s=])|%3D|:\[?(?![\s:])/,
  colon: `${QUOTE}?[ \\t]{0,40}::?(?:[ \\t]|\\\\t){1,80}`,
  flag: `(?<=(?<![\\w-])--?[\\w.-]{1,60})(?:${QUOTE}?(?:\\s|\\\\n){1,40}- +| +|${QUOTE},? ?(?=u?${QUOTE}))`,
  /** A call, a tuple or a table's cell. */
  cell: `\\((?=[ub]?${QUOTE})|(?<=[({]u?${QUOTE}?[\\w.-]{1,60})${QUOTE}?, ?(?=(?:[ub]|<<)?${QUOTE})|(?<=\\| [\\w.-]{1,60}) {1,80}\\| `,
  space: /[ \t]{1,80}(?:(?:is|was|to|set to) )?/,
} as const;
export type Notation = keyof typeof SEPARATORS;
const NOTATIONS = Object.keys(SEPARATORS) as Notation[];

const SEPARATOR = new RegExp(
  NOTATIONS.map((notation) => `(${anyOf([SEPARATORS[notation]])})`).join('|'),
  'iy',
);
/** A sentence may put a few words first: `password for user admin: …`. */
const CLAUSE = new RegExp(`${QUOTE}?(?: (?:[\\w@.'"/-]|:/){1,60}){1,5}?(?::| value| is:?) `, 'y');
/** The value comes first: in a pair whose fields are sorted, and where Go refuses a flag. */
const VALUE_BEFORE = new RegExp(
  `\\bvalue${QUOTE}?: ?(?=[^{}\\n]{1,150}(?:,|\\n) *u?${QUOTE}?name${QUOTE}?: ?u?${QUOTE}?$)|invalid (?:value|argument) (?=.{1,140} for (?:flag |${QUOTE}(?:-\\w, )?)$)`,
  'i',
);

/** Where these values end is not a matter of quotes. */
const EXTENTS: Partial<Record<Notation, RegExp>> = {
  block: /(?<=\n([ \t]+)).*(?:\r?\n\1.*)*/y,
  element: /[^<\n]*?(?=\]\]>|<|$)/my,
  bytes: /[^}\]]*/y,
};
/** An unquoted password may have spaces where something else ends it: by what stands before its name. */
const ENCLOSURES: readonly (readonly [before: RegExp, rest: RegExp])[] = [
  [/\n[ \t]*(?:- )?$/, /(?:(?! [\w.-]{1,64}[=:]).){1,160}$/my],
  [/\w;$/, /[^;="'\n]{1,160}(?=;)/y],
  [/[\s,[]'$/, /[^'=\n]{1,160}(?=')/y],
  [/[\s,[]"$/, /[^"=\\\n]{1,160}(?=")/y],
];

export interface Separator {
  readonly notation: Notation;
  /** Where the value begins, with its quote. */
  readonly offset: number;
}

/** The ways to read what follows a name, the likeliest first. */
export function* separatorsAt(text: string, endOfName: number): Iterable<Separator> {
  const separator = matchAt(SEPARATOR, text, endOfName);
  const notation = NOTATIONS.find((_, at) => separator?.[at + 1] !== undefined);
  if (separator && notation) yield { notation, offset: endOfName + separator[0].length };
  const clause = matchAt(CLAUSE, text, endOfName);
  if (clause) yield { notation: 'space', offset: endOfName + clause[0].length };
}

/** `before` is the text up to the name, as far as it is judged. */
export function valueBefore(text: string, startOfName: number, before: string): Span | undefined {
  const opening = VALUE_BEFORE.exec(before);
  return opening
    ? startOfValueAt(text, startOfName - before.length + opening.index + opening[0].length)
    : undefined;
}

export function valueAfter(
  text: string,
  { notation, offset: start }: Separator,
  before: string,
  mayHaveSpaces: boolean,
): Span {
  const endOf = (extent: RegExp | undefined): number =>
    start + ((extent && matchAt(extent, text, start)?.[0].length) ?? 0);
  if (EXTENTS[notation]) return { start, end: endOf(EXTENTS[notation]) };
  const value = valueAt(text, start);
  if (value.isQuoted || !mayHaveSpaces || notation === 'space' || notation === 'flag') return value;
  return {
    start,
    end: Math.max(value.end, endOf(ENCLOSURES.find(([opening]) => opening.test(before))?.[1])),
  };
}
