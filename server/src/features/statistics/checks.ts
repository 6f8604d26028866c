// What a reader must be told of a count that they asked for.
import { quoted } from '../../config/wording';
import type { Query, Statistics } from '../../protocol';
import { formatCount, listOf } from '../../text/phrases';
import { UserError } from '../../user-error';
import { isNarrowing } from '../query/record-conditions';
import { COMMON_FIELDS, REQUEST_FIELDS } from './fields';
import { MAX_GROUPS } from './tally';

export const MAX_FIELDS = 8;
export const BUILT_IN_FIELDS: readonly string[] = [...COMMON_FIELDS, ...REQUEST_FIELDS];
const MAX_LISTED_FIELDS = 100;

/** A field that no record has is most likely mistyped. */
export function checkFields({ total, fields }: Statistics, by: readonly string[], query: Query): void {
  const unknown = by.find((name) => !BUILT_IN_FIELDS.includes(name) && !fields.includes(name));
  if (unknown === undefined || total === 0) return;
  const which = isNarrowing(query) ? 'that meets the conditions ' : '';
  throw new UserError(
    `No record ${which}has the field ${quoted(unknown)}: choose from ${listOf(fields, MAX_LISTED_FIELDS)}.`,
  );
}

export function describeGaps({ total, omitted, isApproximate }: Statistics, { requests }: Query): string[] {
  const hint = requests ? ' An API server logs its requests only at -v=3 or more.' : '';
  if (total === 0) return [`No record meets all of the conditions.${hint}`];
  if (!isApproximate) return [];
  return [
    `There are more than ${formatCount(MAX_GROUPS)} different rows, so rare ones were dropped: ${formatCount(omitted)} records are left out, and counts may be too low. Count by fewer fields, or add a condition.`,
  ];
}
