import * as v from 'valibot';
import { BUILT_IN_FIELDS, checkFields, describeGaps, MAX_FIELDS } from '../../features/statistics/checks';
import { countInBundle } from '../../features/statistics/read-statistics';
import type { StatisticsRow } from '../../protocol';
import { countOf, formatCount, joinParts } from '../../text/phrases';
import { excerpt } from '../../text/safe-text';
import { formatDuration } from '../../text/time';
import { CONDITIONS, ONE_RUN, queryOf, TEXT } from '../arguments';
import { citePlace } from '../citing';
import { BUDGET, pageOf } from '../page';
import { defineTool } from '../tool';

const MAX_VALUE_LENGTH = 200;

const FIELDS = v.pipe(
  v.union([v.array(TEXT), TEXT]),
  v.description(
    `A list of 1 to ${MAX_FIELDS} fields to count by: ${BUILT_IN_FIELDS.join(', ')}, or any key of a structured record.`,
  ),
  v.transform((names) => [...new Set([names].flat().flatMap((name) => name.trim().split(/\s*,\s*/)))]),
  v.minLength(1),
  v.maxLength(MAX_FIELDS),
);

export const stats = defineTool({
  name: 'stats',
  title: 'Count records',
  description:
    'Counts the log records that meet every condition, largest row first, and says how long their requests took. "by": ["component", "template"] with "level": "warning" lists each kind of complaint once.',
  budget: BUDGET,
  takes: { ...ONE_RUN, by: FIELDS, ...CONDITIONS },
  async answer({ paths, baseline, config, offset, by, ...conditions }, reader, watch) {
    const run = await reader.run({ paths, baseline, config }, watch);
    const query = queryOf(conditions);
    const { tally, notices } = await countInBundle(run, { by, query }, watch);
    const statistics = tally.result();
    checkFields(statistics, by, query);
    const { total, omitted, rows } = statistics;
    const cited = (row: StatisticsRow): string => {
      const first = run.model.records.at(tally.firstOrdinalOf(row) ?? NaN);
      return joinParts([rowText(row), first && citePlace(run.model, first)], '; first at ');
    };
    const smaller = omitted > 0 && `${formatCount(omitted)} are in rows too small to list: add a condition.`;
    return pageOf({
      heading: [
        joinParts([`${countOf(total, 'record')}.`, smaller]),
        ...describeGaps(statistics, query),
        ...notices,
      ],
      items: rows.map(cited),
      offset,
      next: 'For the records of a row, call filter with its "component" or "source", or a few of its words as "contains".',
    });
  },
});

function rowText({ key, count, p50Ms, p99Ms, maxMs }: StatisticsRow): string {
  const values = Object.entries(key).map(
    ([name, value]) => `${name}: ${excerpt(value ?? '(none)', MAX_VALUE_LENGTH)}`,
  );
  const times = Object.entries({ p50: p50Ms, p99: p99Ms, max: maxMs }).map(
    ([name, durationMs]) => durationMs !== null && `${name} ${formatDuration(durationMs)}`,
  );
  return `${formatCount(count)} × ${joinParts([...values, ...times], '; ')}`;
}
