// Rows of objects as `kubectl get` prints them: a table for each kind.
import { groups } from 'd3-array';
import { countOf } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../text/time';
import { formatJson } from '../../text/workflow-commands';
import { alignColumns, sections, type Layout } from '../text-layout';
import type { Cells } from './columns';
import type { ObjectList, ObjectQuery, ObjectRow } from './list-objects';

const MAX_FINDINGS = 3;
const AGE_UNITS = [
  [DAY_MS, 'd'],
  [HOUR_MS, 'h'],
  [MINUTE_MS, 'm'],
] as const;

export function describeNoObjects(
  { objects, omitted, total }: ObjectList,
  query: ObjectQuery,
): string | undefined {
  if (total === 0) return `The input has no ${(query.kind ?? query.namespace) ? 'such' : 'API'} objects.`;
  return objects.length + omitted === 0
    ? `None of ${countOf(total, 'object')} is known to be unwell.`
    : undefined;
}

export function objectsAsText(list: ObjectList, query: ObjectQuery, layout: Layout): string {
  const { objects, omitted } = list;
  const none = describeNoObjects(list, query);
  if (none) return `${none}\n`;
  return sections([
    ...objectTables(objects, layout),
    omitted > 0 ? [`Left out: ${countOf(omitted, 'object')}.`] : [],
  ]);
}

export function objectsInJson({ objects, omitted }: ObjectList): string {
  const shown = (columns: Cells): object =>
    Object.fromEntries(Object.entries(columns).map(([heading, cell]) => [heading, cell ?? null]));
  return formatJson({
    schemaVersion: 1,
    objects: objects.map((row) => ({ ...row, columns: shown(row.columns) })),
    omitted,
  });
}

/** A column that no row has a value for is left out. */
export function objectTables(rows: readonly ObjectRow[], { paint }: Layout): string[][] {
  return groups(rows, ({ kind }) => kind).map(([, own]) => {
    const cells = own.map(cellsInTable);
    const headings = Object.keys(cells[0] ?? {}).filter((heading) =>
      cells.some((row) => (row[heading] ?? '') !== ''),
    );
    const [heading = '', ...lines] = alignColumns([
      headings,
      ...cells.map((row) =>
        headings.map((one) => oneLine(`${row[one] ?? '?'}`) || (one === 'FINDINGS' ? '' : '<none>')),
      ),
    ]);
    return [
      paint('dim', heading),
      ...lines.map((line, index) => (own[index]?.health === 'unwell' ? paint('error', line) : line)),
    ];
  });
}

function cellsInTable({ kind, namespace, name, columns, ageMs, findings }: ObjectRow): Cells {
  const age = ageMs === null ? undefined : formatAge(ageMs);
  if (kind === 'Event') return { NAMESPACE: namespace ?? '', 'LAST SEEN': age, OBJECT: name, ...columns };
  const { NODE, ...others } = columns;
  const ids = [...findings.slice(0, MAX_FINDINGS), ...(findings.length > MAX_FINDINGS ? ['…'] : [])];
  return {
    NAMESPACE: namespace ?? '',
    NAME: `${kind.toLowerCase()}/${name}`,
    ...others,
    AGE: age,
    NODE,
    FINDINGS: ids.join(),
  };
}

/** `90s`, `14m`, `26h` or `16d`, as short as kubectl's. */
export function formatAge(ageMs: number): string {
  const [unitMs, unit] = AGE_UNITS.find(([lengthMs]) => ageMs >= 2 * lengthMs) ?? [SECOND_MS, 's'];
  return `${Math.floor(ageMs / unitMs)}${unit}`;
}
