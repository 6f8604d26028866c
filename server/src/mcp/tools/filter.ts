import * as v from 'valibot';
import type { Role } from '../../features/query/context';
import { filterQueryOf } from '../../features/query/filter-records';
import { selectRecords, type SelectedRecord } from '../../features/query/select-records';
import { progressOver } from '../../features/statistics/read-statistics';
import { countOf } from '../../text/phrases';
import { CONDITIONS, CONTEXT, ONE_RUN, optional, queryOf, TEXT, wholeNumber } from '../arguments';
import { citePlace, recordText } from '../citing';
import { BUDGET, lossesOf } from '../page';
import { defineTool } from '../tool';

const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 200;
const MAX_RECORD_LENGTH = 800;

export const filter = defineTool({
  name: 'filter',
  title: 'Find records',
  description:
    'The log records that meet every condition, merged by time, each with its file and line. Use it in place of grep: it reads archives, and keeps a stack trace with its record.',
  budget: BUDGET,
  takes: {
    ...ONE_RUN,
    ...CONDITIONS,
    finding: optional(TEXT, 'The records of the finding with this id, such as "F1", or this key.'),
    context: CONTEXT,
    newestFirst: optional(v.boolean(), 'If true, it starts from the end, where what still fails is.'),
    limit: optional(
      wholeNumber(1, MAX_LIMIT),
      `At most this many records, as a number from 1 to ${MAX_LIMIT}; ${DEFAULT_LIMIT} by default. With 1, a long record gets the whole answer.`,
    ),
  },
  async answer(given, reader, { signal, onProgress }) {
    const {
      paths,
      baseline,
      config,
      finding,
      context,
      newestFirst,
      offset = 0,
      limit = DEFAULT_LIMIT,
      ...conditions
    } = given;
    const run = await reader.run({ paths, baseline, config }, { signal, onProgress });
    const { model, files } = run;
    const { groups, take } = grouping(offset, limit, newestFirst ? 'after' : 'before');
    const query = filterQueryOf(run, queryOf(conditions), finding);
    const onBytes = progressOver(files, onProgress);
    const total = await selectRecords(run, query, take, { context, newestFirst, signal, onBytes });
    const maxLength = limit === 1 ? BUDGET : MAX_RECORD_LENGTH;
    const textOf = ({ row, text, role }: SelectedRecord): string =>
      recordText(citePlace(model, row), text, role === 'selected' ? maxLength : undefined);
    return {
      heading: [`${countOf(total, 'record')} met the conditions.`, ...lossesOf(model)],
      items: groups.map((group) => group.map(textOf).join('\n')),
      offset,
      total,
      next:
        total > 0 ? '' : 'Leave a condition out, or call stats with "by": ["component"] to see who logged.',
    };
  },
});

/** Gathers each selected record of a page with its context, of which `leadingRole` comes first. */
function grouping(
  offset: number,
  limit: number,
  leadingRole: Role,
): { groups: SelectedRecord[][]; take: (record: SelectedRecord) => boolean } {
  const groups: SelectedRecord[][] = [];
  const leading: SelectedRecord[] = [];
  let seen = 0;
  const take = (record: SelectedRecord): boolean => {
    if (record.role !== 'selected') (record.role === leadingRole ? leading : groups.at(-1))?.push(record);
    else if (groups.length === limit) return false;
    else if (seen++ < offset) leading.length = 0;
    else groups.push([...leading.splice(0), record]);
    return true;
  };
  return { groups, take };
}
