// What the statistics table asks for, and the order of its rows.
import { ascending } from 'd3-array';
import type { Overview, Query, StatisticsRow } from '../../../server/src/protocol';
import type { Stretch } from '../timeline/stretch';

export type Measure = 'count' | 'p50Ms' | 'p99Ms' | 'maxMs';

export interface Order {
  /** A measure, or a field by its position. */
  readonly column: Measure | number;
  readonly isAscending: boolean;
}

export interface TableChoices {
  readonly isOpen: boolean;
  readonly by: readonly string[];
  readonly requestsOnly: boolean;
  readonly order: Order;
}

export interface Question {
  readonly by: readonly string[];
  readonly query: Query;
}

export function firstChoices({ load, isBundle }: Overview): TableChoices {
  const withoutRequests = isBundle ? ['component', 'level'] : ['template'];
  return {
    isOpen: false,
    by: load ? ['client', 'verb'] : withoutRequests,
    requestsOnly: load !== undefined,
    order: { column: 'count', isAscending: false },
  };
}

export function questionOf({ by, requestsOnly }: TableChoices, { load }: Overview, zoom?: Stretch): Question {
  return {
    by,
    query: {
      ...(requestsOnly && load && { requests: true }),
      ...(zoom && { since: zoom[0], until: zoom[1] }),
    },
  };
}

/** Names begin with A, and numbers with the largest. A second click turns the order round. */
export function orderAfterClick(order: Order, column: Order['column']): Order {
  return { column, isAscending: column === order.column ? !order.isAscending : typeof column === 'number' };
}

const NAMES = new Intl.Collator('en', { numeric: true });

/** Rows without a value come last either way. */
export function sortRows(
  rows: readonly StatisticsRow[],
  by: readonly string[],
  { column, isAscending }: Order,
): StatisticsRow[] {
  const valueOf = (row: StatisticsRow): string | number | null =>
    typeof column === 'number' ? (row.key[by[column] ?? ''] ?? null) : row[column];
  return rows.toSorted((first, second) => {
    const [a, b] = [valueOf(first), valueOf(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === 'string' ? NAMES.compare(a, `${b}`) : ascending(a, b);
    return isAscending ? order : -order;
  });
}
