// The selected records as text, one at a time, for whoever prints them.
import type { Bundle } from '../../model/bundle';
import { pathOf } from '../../model/log-model';
import type { Mask } from '../../model/masking';
import { allSourcesOf } from '../../model/record-source';
import type { Watch } from '../../model/workers';
import type { Query } from '../../protocol';
import { oneLine } from '../../text/safe-text';
import { findingNamed } from '../finding-names';
import { selectRecords, type SelectedRecord } from './select-records';
import { withLabel } from './source-labels';

export interface FilterOptions extends Watch {
  readonly mask: Mask;
  /** Only the records of the finding with this id or key. */
  readonly finding?: string | undefined;
  /** How many records of the same log to give before and after each. */
  readonly context?: number | undefined;
  /** How many selected records to give at most. */
  readonly limit?: number | undefined;
  /** The path and the line stand before each record, in place of its writer. */
  readonly cite?: boolean | undefined;
}

/** Resolves to how many records were selected, and how many of those were given. */
export async function filterRecords(
  bundle: Bundle,
  query: Query,
  { mask, finding, context, limit = Infinity, cite, ...watch }: FilterOptions,
  sink: (text: string) => Promise<void> | void,
): Promise<{ selected: number; given: number }> {
  const { model, files } = bundle;
  const hasOneWriter = files.length === 1 && allSourcesOf(model).length <= 1;
  const textOf = ({ row, text, label, role }: SelectedRecord): string => {
    // As in grep, a colon marks what was selected, and a dash its context.
    const mark = role === 'selected' ? ':' : '-';
    if (cite) return `${oneLine(mask(pathOf(model, row)))}${mark}${row.line + 1}${mark} ${mask(text)}`;
    return hasOneWriter ? mask(text) : withLabel(mask(text), mask(label));
  };
  const conditions = filterQueryOf(bundle, query, finding);
  let [given, leading] = [0, ''];
  const take = async (record: SelectedRecord): Promise<boolean> => {
    if (record.role === 'selected' && given === limit) return false;
    leading += textOf(record);
    if (record.role === 'before') return true;
    given += Number(record.role === 'selected');
    await sink(leading);
    leading = '';
    return true;
  };
  return { selected: await selectRecords(bundle, conditions, take, { ...watch, context }), given };
}

export function filterQueryOf({ model, files }: Bundle, query: Query, finding: string | undefined): Query {
  return {
    ...query,
    ...(finding !== undefined && { findingId: findingNamed(model, finding).id }),
    // Where there is no log, the objects are what was asked for. A query that names their files gets them.
    ...(!query.paths && !files.some(({ isLog }) => isLog) && { paths: files.map(({ path }) => path) }),
  };
}
