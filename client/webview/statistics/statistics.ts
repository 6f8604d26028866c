// The section that counts records by fields. Its controls are never redrawn, so an open menu stays open.
import type { Overview, Statistics, StatisticsRow } from '../../../server/src/protocol';
import { button, element, fill, formatCount, keepingFocus, type Child } from '../dom';
import type { Editor } from '../host';
import {
  firstChoices,
  orderAfterClick,
  questionOf,
  type Question,
  type TableChoices,
} from './statistics-choices';
import { StatisticsFeed } from './statistics-feed';
import { NO_VALUE, renderTable } from './statistics-table';
import { describeStretch, type Stretch } from '../timeline/stretch';
import './statistics.css';

interface View {
  readonly overview: Overview;
  readonly zoom: Stretch | undefined;
  readonly choices: TableChoices;
}

const FIRST_ROWS = 15;

export class StatisticsSection {
  readonly root = document.createElement('details');
  private readonly menus = [document.createElement('select'), document.createElement('select')] as const;
  private readonly requestsOnly = Object.assign(document.createElement('input'), { type: 'checkbox' });
  private readonly requestsLabel = element('label', '', this.requestsOnly, 'Requests only');
  private readonly status = element('span', 'status');
  private readonly result = element('div', 'result');
  private readonly feed: StatisticsFeed;
  private view: View | undefined;
  private fields: readonly string[] = [];
  private showsAll = false;

  constructor(
    private readonly send: Editor['send'],
    private readonly onChoice: (choices: TableChoices) => void,
  ) {
    const { root, menus, requestsOnly, status } = this;
    const controls = element(
      'div',
      'toolbar',
      element('label', '', 'Count by', menus[0]),
      element('label', '', 'and', menus[1]),
      this.requestsLabel,
      status,
    );
    this.feed = new StatisticsFeed(send);
    status.role = 'status';
    root.className = 'statistics';
    root.append(element('summary', '', element('h2', '', 'Statistics')), controls, this.result);
    root.addEventListener('toggle', () => this.choose({ isOpen: root.open }));
    controls.addEventListener('change', () => {
      const by = [...new Set(menus.map(({ value }) => value))].filter(Boolean);
      this.choose({ by, requestsOnly: requestsOnly.checked });
    });
  }

  show(overview: Overview, zoom: Stretch | undefined, choices = firstChoices(overview)): void {
    if (overview !== this.view?.overview) this.feed.logChanged();
    // Its `toggle` event comes later, so after this the element knows best.
    if (!this.view) this.root.open = choices.isOpen;
    this.view = { overview, zoom, choices };
    this.feed.want(choices.isOpen ? questionOf(choices, overview, zoom) : undefined);
    this.render();
  }

  receive(id: number, answer: Statistics | string): void {
    this.feed.receive(id, answer);
    const latest = this.feed.reply?.answer;
    if (typeof latest === 'object') this.fields = latest.fields;
    keepingFocus(() => this.render());
  }

  private choose(changes: Partial<TableChoices>): void {
    if (this.view) this.onChoice({ ...this.view.choices, ...changes });
  }

  private render(): void {
    if (!this.view) return;
    const { overview, choices, zoom } = this.view;
    const { reply, isWaiting } = this.feed;
    const fields = [...new Set([...this.fields, ...choices.by])];
    fillMenu(this.menus[0], fields, choices.by[0]);
    fillMenu(this.menus[1], ['', ...fields], choices.by[1]);
    this.requestsOnly.checked = choices.requestsOnly;
    this.requestsLabel.hidden = !overview.load;
    this.result.ariaBusy = `${isWaiting}`;

    const answer = reply?.answer ?? '';
    const stretch = zoom ? `, ${describeStretch(zoom, overview.spansSeveralDays)}` : '';
    const outcome = typeof answer === 'string' ? answer : describeTotal(answer.total) + stretch;
    this.status.textContent = isWaiting ? 'Counting…' : outcome;
    const hasRows = reply && typeof answer !== 'string' && answer.rows.length > 0;
    fill(this.result, hasRows ? this.table(reply, answer, choices) : []);
  }

  private table({ by, query }: Question, statistics: Statistics, { order }: TableChoices): Child[] {
    const { rows, omitted, isApproximate } = statistics;
    const shown = rows.slice(0, this.showsAll ? Infinity : FIRST_ROWS);
    const open = ({ key }: StatisticsRow): void => {
      const label = by.map((field) => `${field} ${key[field] ?? NO_VALUE}`).join(', ');
      this.send({ type: 'openRecords', query: { ...query, fields: key }, label });
    };
    const toggle = (): void => {
      this.showsAll = !this.showsAll;
      keepingFocus(() => this.render());
    };
    const sortBy = (column: TableChoices['order']['column']): void =>
      this.choose({ order: orderAfterClick(order, column) });
    const more = this.showsAll ? 'Show fewer' : `${formatCount(rows.length - shown.length)} more`;
    return [
      renderTable({ by, rows: shown, order, sortBy, open }),
      rows.length > FIRST_ROWS && button('more statistics', 'link', toggle, more),
      omitted > 0 && element('p', 'note', `Further values, in ${describeTotal(omitted)}, are left out.`),
      isApproximate && element('p', 'note', 'There are too many different values, so counts may be too low.'),
    ];
  }
}

function describeTotal(total: number): string {
  return `${formatCount(total)} record${total === 1 ? '' : 's'}`;
}

function fillMenu(menu: HTMLSelectElement, fields: readonly string[], chosen = ''): void {
  if ([...menu.options].map(({ value }) => value).join() !== fields.join())
    menu.replaceChildren(...fields.map((field) => new Option(field || 'nothing else', field)));
  if (menu.value !== chosen) menu.value = chosen;
}
