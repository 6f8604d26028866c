// Lists that show their first few rows, and more on request.
import type { Overview, OverviewItem } from '../../server/src/protocol';
import { button, element, formatCount, type Folds } from './dom';
import type { Host } from './host';
import { isInView, type Stretch } from './timeline/stretch';

export interface Context {
  readonly overview: Overview;
  readonly zoom: Stretch | undefined;
  /** Of the page, in pixels. */
  readonly width: number;
  readonly folds: Folds;
  readonly host: Host;
}

export interface List<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  /** The key is for the row's button. */
  readonly rowOf: (item: Item, key: string) => HTMLElement;
  readonly firstRows?: number | undefined;
}

const FIRST_ROWS = 8;
export const MAX_ROWS = 200;

export function section<Item>(context: Context, list: List<Item>): HTMLElement | undefined {
  if (list.items.length === 0) return undefined;
  return element('section', '', element('h2', '', list.title), ...rowsOf(context, list));
}

export function rowsOf<Item>(
  { folds }: Context,
  { title, items, rowOf, firstRows = FIRST_ROWS }: List<Item>,
): HTMLElement[] {
  const rows = items
    .slice(0, folds.isOpen(title) ? MAX_ROWS : firstRows)
    .map((item, index) => rowOf(item, `${title} ${index}`));
  const rest = formatCount(items.length - rows.length);
  const more =
    rows.length === MAX_ROWS
      ? element('p', 'muted', `${rest} more are left out.`)
      : button(
          `${title} ${firstRows}`,
          'link',
          () => folds.toggle(title),
          firstRows > 0 ? `${rest} more` : `Show ${rest}`,
        );
  return items.length > rows.length ? [...rows, more] : rows;
}

export function inView<Item extends OverviewItem>({ zoom }: Context, items: readonly Item[]): Item[] {
  return items.filter((item) => !zoom || isInView(item, zoom));
}

/** A bar behind a row. */
export function meter(share: number): HTMLElement {
  const created = element('span', 'meter');
  created.style.width = `${share * 100}%`;
  return created;
}
