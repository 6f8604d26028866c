// What a reader must know of a bundle's files: which were not read, and which cannot be trusted.
import { rollups, sort } from 'd3-array';
import type { LogModel } from '../model/log-model';
import { countOf, formatCount, listOf } from '../text/phrases';

const MAX_REASONS = 4;

export function bundleNotices({ isBundle, skipped, logs, clockNotice, totals }: LogModel): string[] {
  const reversed = totals.isNewestFirst || !isBundle ? [] : logs.filter((log) => log.totals.isNewestFirst);
  const reasons = sort(
    rollups(
      skipped,
      ({ length }) => length,
      ({ reason }) => reason.replace(/^a copy of .*/, 'a copy of another'),
    ),
    ([, count]) => -count,
  ).map(([reason, count]) => (count === skipped.length ? reason : `${formatCount(count)} × ${reason}`));
  const named = [...reasons.slice(0, MAX_REASONS), ...(reasons.length > MAX_REASONS ? ['and others'] : [])];
  return [
    clockNotice,
    reversed.length > 0 &&
      `The latest record comes first in ${listOf(reversed.map(({ path }) => path))}, so restarts and endings there may be misread.`,
    skipped.length > 0 && `Skipped ${countOf(skipped.length, 'file')}: ${named.join('; ')}.`,
  ].filter((notice) => typeof notice === 'string');
}
