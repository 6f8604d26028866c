// A file may hold anything, so a value of the wrong type reads as a missing one.
import { sum } from 'd3-array';
import { isJsonObject, type JsonObject } from '../scan/json-record';
import { DAY_MS } from '../text/time';

/** What kubectl prints for no value. support-bundle-kit writes the text `null`. */
const NOTHING = /^(?:|null|~|<(?:none|unset|nil|unknown|invalid|pending)>)$/;
const AGE = /^(?:\d{1,6}[ydhms]){1,3}$/;
/** By how their names begin. */
const UNITS_MS = [
  ['y', 365 * DAY_MS],
  ['mo', 30 * DAY_MS],
  ['w', 7 * DAY_MS],
  ['d', DAY_MS],
  ['h', 3_600_000],
  ['ms', 1],
  ['m', 60_000],
  ['s', 1000],
] as const;
const ZONED_TIME = /(?:Z|[+-]\d\d:?\d\d|UTC|GMT)$/;

export function objectOf(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** A description prints a list of one as it does the item alone. */
export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.map(objectOf) : isJsonObject(value) ? [value] : [];
}

export function textOf(value: unknown): string | undefined {
  const text = ['string', 'number', 'boolean'].includes(typeof value) ? String(value).trim() : '';
  return NOTHING.test(text) ? undefined : text;
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.map((item) => textOf(item) ?? '') : [];
}

export function integerOf(value: unknown): number | undefined {
  const number = Number(textOf(value));
  return Number.isSafeInteger(number) ? number : undefined;
}

export function flagOf(value: unknown): boolean | undefined {
  const text = textOf(value)?.toLowerCase();
  return text === 'true' || text === 'yes' ? true : text === 'false' || text === 'no' ? false : undefined;
}

/** A port's number, or its name. */
export function portOf(value: unknown): number | string | undefined {
  return integerOf(value) ?? textOf(value);
}

/** A count of seconds, in milliseconds. */
export function secondsOf(value: unknown): number | undefined {
  const seconds = integerOf(value);
  return seconds && seconds * 1000;
}

/** The first of the values that is a time with a zone. Go's zero time and the epoch both stand for none. */
export function timeOf(...values: unknown[]): number | undefined {
  return values
    .map((value) => (typeof value === 'string' && ZONED_TIME.test(value) ? Date.parse(value) : NaN))
    .find((ms) => ms > 1e12);
}

/** `5m38s`, as kubectl prints it: rounded down. */
export function ageOf(text: string | undefined): number | undefined {
  return text && AGE.test(text) ? spanOf(text) : undefined;
}

/** `2min 43s`, `1 week 2 days` or `12 minutes`. */
export function spanOf(text: string | undefined): number | undefined {
  const parts = [...(text ?? '').matchAll(/(\d{1,6}) ?([a-z]+)/g)].map(
    ([, count, word]) => Number(count) * (UNITS_MS.find(([unit]) => word?.startsWith(unit))?.[1] ?? 0),
  );
  return parts.length > 0 ? sum(parts) : undefined;
}

export function labelsOf(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(objectOf(value)).map(([key, text]) => [key, textOf(text) ?? '']));
}

/** `a,b` or `[a b]` */
export function listIn(text: string | undefined): string[] | undefined {
  return text?.split(/[\s,[\]]+/).filter(textOf);
}

/** `a=b,c=d`, or one pair on each line. */
export function labelsIn(text: string | undefined): Record<string, string> | undefined {
  const pairs = listIn(text)?.map((pair) => pair.split('='));
  return pairs && Object.fromEntries(pairs.map(([key = '', value = '']) => [key, value]));
}

/** `1 desired | 0 available`, by the word after each number, in lower case. `2/3` has the keys `0` and `1`. */
export function countsIn(text: string | undefined): Partial<Record<string, number>> {
  const counts = [...(text ?? '').matchAll(/\b(\d+)(?: ([a-z]+))?/gi)];
  return Object.fromEntries(counts.map(([, count, word], at) => [word?.toLowerCase() ?? at, Number(count)]));
}
