// What the statistics table asks for, and the order of its rows.
import type { Overview, Query, StatisticsOrder } from '../../../server/src/protocol';
import type { Stretch } from '../timeline/stretch';

export type Order = StatisticsOrder;

export interface TableChoices {
  readonly isOpen: boolean;
  readonly by: readonly string[];
  readonly requestsOnly: boolean;
  readonly order: Order;
}

export interface Question {
  readonly by: readonly string[];
  readonly query: Query;
  /** Only the first rows come back, so the server has to sort. */
  readonly order: Order;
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

export function questionOf(
  { by, requestsOnly, order }: TableChoices,
  { load }: Overview,
  zoom?: Stretch,
): Question {
  return {
    by,
    order,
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
