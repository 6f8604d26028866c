// Values that are given under the name of a credential, in any notation.
import { secrecyOf, TELLING_WORDS, type Secrecy } from './names';
import {
  anyOf,
  isNoWord,
  isPlaceholder,
  JUDGED_LENGTH,
  looksGenerated,
  matchAt,
  QUOTE,
  startOfValueAt,
  valueAt,
  type Finder,
  type Span,
} from './values';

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
  json: `${QUOTE}\\]? {0,40}(?::|=>?|%3A)\\s{0,40}(?=(?:\\[ ?|[\\w.]{1,30}\\()?[ub]{0,2}${QUOTE}|\\d{4})`,
  equals: /\]?[ \t]{1,80}(?:=>?|:=|->)[ \t]{1,80}|\]?=>|\]?=(?!=)| =(?![\s=])|%3D|\\{1,8}u003d|:\[?(?![\s:])/,
  colon: `${QUOTE}?[ \\t]{0,40}:(?:[ \\t]|\\\\t){1,80}`,
  flag: `(?<=(?<![\\w-])--?[\\w.-]{1,60})(?:${QUOTE}?(?:\\s|\\\\n){1,40}- +| +|${QUOTE},? ?(?=u?${QUOTE}))`,
  /** A call, a tuple or a table's cell. */
  cell: `\\((?=[ub]?${QUOTE})|(?<=[({]u?${QUOTE}?[\\w.-]{1,60})${QUOTE}?, ?(?=(?:[ub]|<<)?${QUOTE})|(?<=\\| [\\w.-]{1,60}) {1,80}\\| `,
  space: /[ \t]{1,80}(?:(?:is|was|to|set to|for \S{1,60}(?: \S{1,60})? is):? |for \S{1,60}(?: \S{1,60})?: )?/,
} as const;
type Notation = keyof typeof SEPARATORS;
const NOTATIONS = Object.keys(SEPARATORS) as Notation[];

const NAME_ENDS = new RegExp(`${anyOf([TELLING_WORDS])}[\\w.-]*`, 'gi');
const SEPARATOR = new RegExp(
  NOTATIONS.map((notation) => `(${anyOf([SEPARATORS[notation]])})`).join('|'),
  'iy',
);
/** The same pair, with its value first. */
const VALUE_BEFORE = new RegExp(
  `\\bvalue${QUOTE}?: ?(?=[^{}\\n]{1,150}(?:,|\\n) *u?${QUOTE}?name${QUOTE}?: ?u?${QUOTE}?$)`,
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

/** In these, a space alone stands before the value. */
const DIRECTIVE = /^(?:bindpw|rootpw|requirepass|masterauth|auth[_-]pass)$/i;
const OBJECT_NAME = /^(?![a-z\d]{24,}$|[\da-f-]{36}$)[a-z\d./:_-]+$/;
const ORDINARY_WORD =
  /^(?:-.*|flags?|options?|arguments?|is|are|was|and|or|not|to|for|in|with|if|must|can|cannot|has|should|requires|required|empty|missing|invalid|incorrect|wrong|expired|timeout|unauthorized|forbidden|denied|failed|unset|string|EOF)$/i;

interface Naming {
  readonly name: string;
  readonly secrecy: Secrecy;
  readonly notation: Notation;
  /** The text before the name, as far as it is judged. */
  readonly before: string;
}

export const namedValues: Finder = { hint: TELLING_WORDS, find: findNamedValues };

function* findNamedValues(text: string): Iterable<Span> {
  let readTo = 0;
  for (const { 0: ending, index } of text.matchAll(NAME_ENDS)) {
    if (index < readTo) continue;
    const end = index + ending.length;
    const start = startOfName(text, index, end);
    const name = text.slice(start, end);
    const secrecy = secrecyOf(name);
    if (!secrecy) continue;
    const before = text.slice(Math.max(0, start - JUDGED_LENGTH), start);
    const earlier = before.includes('name') ? VALUE_BEFORE.exec(before) : null;
    if (earlier && secrecy !== 'remote' && secrecy !== 'reference')
      yield startOfValueAt(text, start - before.length + earlier.index + earlier[0].length);
    const separator = matchAt(SEPARATOR, text, end);
    const notation = NOTATIONS.find((_, at) => separator?.[at + 1] !== undefined);
    if (!separator || !notation) continue;
    const [naming, offset] = [{ name, secrecy, notation, before }, end + separator[0].length];
    if (!isCredential(naming, text, offset)) continue;
    const value = wholeValue(naming, text, offset);
    readTo = value.end;
    yield value;
  }
}

function startOfName(text: string, index: number, end: number): number {
  let start = index;
  while (start > 0 && end - start < JUDGED_LENGTH && /[\w.-]/.test(text.charAt(start - 1))) start -= 1;
  return Math.max(text[start - 1] === '\\' ? start + 1 : start, end - JUDGED_LENGTH);
}

function isCredential({ name, secrecy, notation, before }: Naming, text: string, offset: number): boolean {
  const { text: value, isQuoted, end } = startOfValueAt(text, offset);
  // In `"Password: " failed` the quote closes, and opens nothing.
  if (isPlaceholder(value) || (isQuoted && notation !== 'json' && /^[\s,}\]]/.test(value))) return false;
  if (notation === 'block' || notation === 'bytes') return secrecy !== 'remote' || /key$/i.test(name);
  // Of a list of cookies, the names stay.
  if (/^(?:set-)?cookies?$/i.test(name) && /^[\w.-]+=[^=]/.test(value)) return false;
  // Go's tests print `PASS: TestName`.
  if (name === 'PASS' && notation !== 'equals' && notation !== 'pair') return false;
  // A Secret's keys are named like files and variables.
  if (looksGenerated(value)) return !/^keys?$/i.test(name) || !value.includes('.');
  // After a slash stands an object's name or a file's: `ns/db-password: …`
  const isInPath = before.endsWith('/') && !/[/:]$/.test(before.slice(0, -1)) && notation !== 'equals';
  if (isInPath || (before.endsWith('/') && text[offset - 1] === ':')) return false;
  if (secrecy === 'remote')
    return /._key$|.Key$|password|secret/i.test(name) && notation !== 'space' && isKeyLike(name, value);
  if (secrecy === 'reference') return notation !== 'space' && isNoReference(name, value);
  if (notation === 'space') return isSaidAfter(name, secrecy, before, value, isQuoted);
  if (isQuoted || (notation !== 'colon' && notation !== 'flag')) return true;
  if (ORDINARY_WORD.test(value)) return false;
  return (
    notation === 'flag' || isValueAfterColon(secrecy, before, value, text.slice(end, end + JUDGED_LENGTH))
  );
}

/** `STRIPE_KEY` with a long run of hex, or `PASSWORD_PROD` with what is no word. */
function isKeyLike(name: string, value: string): boolean {
  return (
    /^[\da-f]{32,}$/i.test(value) ||
    (/^[A-Z\d_]+$/.test(name) && /PASSWORD/.test(name) && isNoReference(name, value))
  );
}

/** Kubernetes names its objects in lower case, and its fields in camel case. */
function isNoReference(name: string, value: string): boolean {
  const isVariable = /_|^[A-Z]+$/.test(name) && /^[a-z]+\d[a-z\d]*$/.test(value);
  return isNoWord(value) && !/\s|^\d{4}-\d\d-/.test(value) && (isVariable || !OBJECT_NAME.test(value));
}

/** `bindpw swordfish`, `WITH PASSWORD 'swordfish'` and `using token 4f9a…`, but not `password authentication failed`. */
function isSaidAfter(
  name: string,
  secrecy: Secrecy,
  before: string,
  value: string,
  isQuoted: boolean,
): boolean {
  if (ORDINARY_WORD.test(value)) return false;
  if (DIRECTIVE.test(name) || (/\blogin \S+ $/.test(before) && /\bmachine /.test(before))) return true;
  if (secrecy === 'password' && isQuoted)
    return /password$/i.test(name) && !/\b(?:key|secret|volume) $/i.test(before);
  if (/^[\w.-]+[=:/]|^[\d.:TZ+-]+[a-z]{0,2}$/.test(value) || !isNoWord(value)) return false;
  return !OBJECT_NAME.test(value) || (/^password$|_/i.test(name) && /^[a-z\d]+$/.test(value));
}

/** `token: connection refused` is a wrapped error, and `password: swordfish` is YAML. */
function isValueAfterColon(secrecy: Secrecy, before: string, value: string, after: string): boolean {
  if (after.startsWith(':')) return false;
  if (isNoWord(value) || /\n[ \t]*(?:- )?$/.test(before)) return true;
  const isInSentence = /[a-z] $/i.test(before);
  return (
    (secrecy === 'password' || !isInSentence) &&
    /^(?:$|[\r\n"}]|\\+[n"]|,? [\w.-]+: )/.test(after) &&
    !(isInSentence && /^ /.test(after))
  );
}

function wholeValue({ secrecy, notation, before }: Naming, text: string, start: number): Span {
  const extent = EXTENTS[notation];
  if (extent) return { start, end: start + (matchAt(extent, text, start)?.[0].length ?? 0) };
  const value = valueAt(text, start);
  if (value.isQuoted || secrecy !== 'password' || notation === 'space' || notation === 'flag') return value;
  const rest = ENCLOSURES.find(([opening]) => opening.test(before))?.[1];
  return { start, end: Math.max(value.end, start + ((rest && matchAt(rest, text, start)?.[0].length) ?? 0)) };
}
