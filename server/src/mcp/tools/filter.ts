import { selectRecords, type SelectedRecord } from '../../features/query/select-records';
import { progressOver } from '../../features/statistics/read-statistics';
import type { LogModel } from '../../model/log-model';
import { countOf } from '../../text/phrases';
import { shorten } from '../../text/safe-text';
import { CONDITIONS, ONE_RUN, optional, queryOf, wholeNumber } from '../arguments';
import { citePlace } from '../citing';
import { BUDGET } from '../page';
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
    limit: optional(
      wholeNumber(1, MAX_LIMIT),
      `At most this many records, as a number from 1 to ${MAX_LIMIT}; ${DEFAULT_LIMIT} by default. With 1, a long record gets the whole answer.`,
    ),
  },
  async answer({ paths, baseline, config, offset = 0, limit = DEFAULT_LIMIT, ...conditions }, reader, watch) {
    const run = await reader.run({ paths, baseline, config }, watch);
    const { model, files } = run;
    const items: string[] = [];
    let total = 0;
    const take = (record: SelectedRecord): boolean => {
      if (total++ >= offset && items.length < limit)
        items.push(recordText(model, record, limit === 1 ? BUDGET : MAX_RECORD_LENGTH));
      return true;
    };
    const onBytes = progressOver(files, watch.onProgress);
    await selectRecords(run, queryOf(conditions), take, { signal: watch.signal, onBytes });
    return {
      heading: [
        `${countOf(total, 'record')} met the conditions.`,
        ...model.losses.map(({ message }) => message),
      ],
      items,
      offset,
      total,
      next:
        total > 0 ? '' : 'Leave a condition out, or call stats with "by": ["component"] to see who logged.',
    };
  },
});

function recordText(model: LogModel, { row, text }: SelectedRecord, maxLength: number): string {
  return `${citePlace(model, row)}: ${shorten(text.trimEnd(), maxLength).replaceAll('\n', '\n  ')}`;
}
