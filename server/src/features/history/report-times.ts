// A report's times are `2026-07-29 15:44:41.516`, without the year where the logs give none.
import { least, median } from 'd3-array';

/** Any leap year serves where no time has one. */
const STAND_IN = Date.UTC(2004, 6);

function hasYear(time: string): boolean {
  return /^\d{4}-/.test(time);
}

/** A time without a year takes the one that puts it nearest to the reference. */
function instantOf(time: string, referenceMs: number): number {
  const parse = (dated: string): number => Date.parse(`${dated.replace(' ', 'T')}Z`);
  if (hasYear(time)) return parse(time);
  const year = new Date(referenceMs).getUTCFullYear();
  const candidates = [year, year - 1, year + 1].map((one) => parse(`${one}-${time}`));
  return least(candidates, (instant) => Math.abs(instant - referenceMs)) ?? NaN;
}

export function elapsedMs(from: string, to: string): number {
  const fromMs = instantOf(from, hasYear(to) ? instantOf(to, NaN) : STAND_IN);
  return instantOf(to, fromMs) - fromMs;
}

/** Those without a time come last, as they were given. */
export function inOrderOfTime<Item extends { readonly start: string | null }>(
  items: readonly Item[],
): Item[] {
  const starts = items.flatMap(({ start }) => start ?? []).sort();
  const datedMs = median(starts.filter(hasYear), (start) => instantOf(start, NaN));
  const referenceMs = datedMs ?? instantOf(starts[Math.floor(starts.length / 2)] ?? '', STAND_IN);
  const instants = new Map(
    items.map((item) => [item, (item.start && instantOf(item.start, referenceMs)) || Infinity]),
  );
  return items.toSorted((a, b) => (instants.get(a) ?? 0) - (instants.get(b) ?? 0) || 0);
}
