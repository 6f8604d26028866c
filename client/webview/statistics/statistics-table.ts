import { max } from 'd3-array';
import type { StatisticsRow } from '../../../server/src/protocol';
import { button, element, formatCount, formatMeasure } from '../dom';
import { meter } from '../lists';
import type { Order } from './statistics-choices';

export interface Table {
  readonly by: readonly string[];
  readonly rows: readonly StatisticsRow[];
  readonly order: Order;
  readonly sortBy: (column: Order['column']) => void;
  readonly open: (row: StatisticsRow) => void;
}

const TIMES = [
  ['p50Ms', 'p50 (ms)'],
  ['p99Ms', 'p99 (ms)'],
  ['maxMs', 'max (ms)'],
] as const satisfies readonly (readonly [Order['column'], string])[];

export const NO_VALUE = '(none)';

export function renderTable(table: Table): HTMLElement {
  const { by, rows, open } = table;
  const times = rows.some(({ maxMs }) => maxMs !== null) ? TIMES : [];
  const largest = max(rows, ({ count }) => count) ?? 1;
  const headings = [
    ...by.map((field, index) => heading(table, index, field)),
    heading(table, 'count', 'count'),
    ...times.map(([column, name]) => heading(table, column, name)),
  ];
  const bodyRows = rows.map((row, index) => {
    const [first, ...others] = by.map((field) => row.key[field] ?? element('span', 'muted', NO_VALUE));
    const created = element(
      'tr',
      '',
      // The button is for the keyboard. Its click is the row's.
      element(
        'td',
        '',
        button(`statistics ${index}`, 'key', () => undefined, first),
      ),
      ...others.map((value) => element('td', '', value)),
      element('td', 'number count', meter(row.count / largest), formatCount(row.count)),
      ...times.map(([column]) =>
        element('td', 'number', row[column] === null ? '' : formatMeasure(row[column])),
      ),
    );
    created.addEventListener('click', () => open(row));
    return created;
  });
  return element(
    'table',
    '',
    element('thead', '', element('tr', '', ...headings)),
    element('tbody', '', ...bodyRows),
  );
}

function heading({ order, sortBy }: Table, column: Order['column'], name: string): HTMLElement {
  const sorter = button(`sort ${column}`, '', () => sortBy(column), name);
  const created = element('th', typeof column === 'number' ? '' : 'number', sorter);
  if (order.column === column) created.ariaSort = order.isAscending ? 'ascending' : 'descending';
  return created;
}
