// Many runs side by side: a column for each run, and a row for each finding and each install.
import { max, range } from 'd3-array';
import type { History, HistoryFinding, HistoryInstall, HistoryRun, Spot } from '../../../server/src/protocol';
import { button, element, fill, formatCount, keepingFocus, type Child } from '../dom';
import '../overview.css';
import './history.css';

export interface HistoryHost {
  /** Says what a click does. */
  readonly hint: string;
  /** Without a spot, the run as a whole. */
  readonly open?: (run: number, spot: Spot | undefined) => void;
}

interface Cell {
  readonly className: string;
  /** What it stands for, without its run's name. */
  readonly label: string;
  readonly content?: Child;
  readonly spot?: Spot | undefined;
}

const MAX_RUNS = 200;
const FIRST_ROWS = 25;
const MAX_ROWS = 200;
/** In pixels. Where there is less room, names stand on end and cells are square. */
const WIDE = { heading: 280, run: 120 };
const MARKS = { cause: '✗', error: '●', warning: '▲', absent: '·', notReached: '–' };
const LEGEND = `${MARKS.cause} made the run fail, ${MARKS.error} error, ${MARKS.warning} warning, ${MARKS.absent} not seen, ${MARKS.notReached} the run ended earlier`;

export class HistoryPage {
  private readonly main = document.querySelector('main') ?? document.body;
  private readonly detail = element('p', 'detail');
  private readonly unfolded = new Set<string>();
  private readonly shown: readonly number[];

  constructor(
    private readonly history: History,
    private readonly host: HistoryHost,
  ) {
    this.shown = range(history.runs.length).slice(-MAX_RUNS);
    this.detail.role = 'status';
    this.detail.textContent = host.hint;
    window.addEventListener('resize', () => this.fitColumns());
  }

  render(): void {
    const { summary, notices, runs, findings, installs } = this.history;
    const [answer, ...context] = summary;
    const isRed = runs.some(({ state }) => state === 'failing');
    const own = findings.filter(({ isEffect }) => !isEffect);
    const grid = element(
      'table',
      'grid',
      element('thead', '', this.nameRow(), this.stateRow(), this.stallRow()),
      this.rows(
        'Findings',
        LEGEND,
        [...own, ...findings.filter(({ isEffect }) => isEffect)],
        own.length,
        (one) => this.findingRow(one),
      ),
      this.rows(
        'Installs',
        'each row to its own scale; a hollow bar is unfinished',
        installs,
        installs.length,
        (one) => this.installRow(one),
      ),
    );
    const hidden = runs.length - this.shown.length;
    keepingFocus(() =>
      fill(this.main, [
        element('h1', '', 'History'),
        element(
          'div',
          `answer ${isRed ? 'of-error' : 'of-none'}`,
          element('p', 'headline', answer),
          ...[...context, ...notices].map((sentence) => element('p', '', sentence)),
        ),
        hidden > 0 && element('p', 'note', `${formatCount(hidden)} earlier runs are counted, but not drawn.`),
        element('div', 'scroller', grid),
        this.detail,
      ]),
    );
    this.fitColumns();
  }

  private fitColumns(): void {
    const { main, shown } = this;
    main.classList.toggle('narrow', WIDE.heading + shown.length * WIDE.run > main.clientWidth);
  }

  private rows<Item>(
    title: string,
    note: string,
    items: readonly Item[],
    wanted: number,
    rowOf: (item: Item) => HTMLElement,
  ): Child {
    if (items.length === 0) return undefined;
    const isUnfolded = this.unfolded.has(title);
    const listed = items.slice(0, isUnfolded ? MAX_ROWS : Math.min(wanted, FIRST_ROWS));
    const rest = `${formatCount(items.length - listed.length)} more`;
    const unfold = (): void => {
      this.unfolded.add(title);
      this.render();
    };
    return element(
      'tbody',
      title.toLowerCase(),
      this.wideRow(element('h2', '', `${title} `, element('span', 'legend', note))),
      ...listed.map(rowOf),
      listed.length < items.length &&
        this.wideRow(isUnfolded ? element('span', 'muted', rest) : button(title, 'link', unfold, rest)),
    );
  }

  private wideRow(content: HTMLElement): HTMLElement {
    const cell = element('td', 'wide', content);
    cell.setAttribute('colspan', String(this.shown.length + 1));
    return element('tr', '', cell);
  }

  private nameRow(): HTMLElement {
    const names = this.shown.map((run) => {
      const { name, start, seemsOtherJob } = this.runAt(run);
      const heading = element(
        'th',
        `run${seemsOtherJob ? ' muted' : ''}`,
        element('div', '', name, element('small', 'muted', start?.slice(0, -7))),
      );
      heading.title = name;
      heading.setAttribute('scope', 'col');
      return heading;
    });
    return element('tr', '', element('td', ''), ...names);
  }

  private stateRow(): HTMLElement {
    return this.row('state', 'State', '', (run) => {
      const { state } = this.runAt(run);
      return { className: `state ${state}`, label: state, content: element('span', '', state) };
    });
  }

  private stallRow(): Child {
    const { runs, areStallsWorsening } = this.history;
    const mostMs = max(runs, ({ stalledMs }) => stalledMs);
    if (!mostMs) return undefined;
    return this.row('stalls', 'Storage stalls', areStallsWorsening ? 'getting worse' : '', (run) => {
      const { stalls, stalledMs } = this.runAt(run);
      const label = `${formatCount(stalls)} storage ${stalls === 1 ? 'stall' : 'stalls'}, ${(stalledMs / 1000).toFixed(1)} s in all`;
      return stalls > 0
        ? { className: 'chart stalled', label, content: bar(stalledMs / mostMs, formatCount(stalls)) }
        : MARKS.absent;
    });
  }

  private findingRow({ key, title, note, sightings, notReached, isEffect }: HistoryFinding): HTMLElement {
    const byRun = new Map(sightings.map((sighting) => [sighting.run, sighting]));
    const unreached = new Set(notReached);
    const share = `${formatCount(sightings.length)} of ${formatCount(this.history.runs.length - notReached.length)}`;
    return this.row(`finding ${key}`, title, `${isEffect ? 'an effect; ' : ''}${share}, ${note}`, (run) => {
      const seen = byRun.get(run);
      if (!seen) return unreached.has(run) ? MARKS.notReached : MARKS.absent;
      const content = seen.isCause ? MARKS.cause : seen.severity === 'error' ? MARKS.error : MARKS.warning;
      return {
        className: seen.isCause ? 'cause' : seen.severity,
        label: seen.title,
        content,
        spot: seen.spot,
      };
    });
  }

  private installRow({ name, usual, worsening, lengths }: HistoryInstall): HTMLElement {
    const byRun = new Map(lengths.map((length) => [length.run, length]));
    const longestMs = max(lengths, ({ durationMs }) => durationMs) || 1;
    return this.row(`install ${name}`, name, worsening ? `getting slower, ${worsening}` : usual, (run) => {
      const length = byRun.get(run);
      if (!length) return MARKS.notReached;
      const state = length.hasFailed ? 'failed' : length.isOpen ? 'open' : worsening ? 'worsening' : '';
      return {
        className: `chart ${state}`,
        label: `${name}: ${length.length}, measured by ${length.measuredBy}`,
        content: bar(length.durationMs / longestMs, length.length),
        spot: length.spot,
      };
    });
  }

  /** A plain mark stands for a run that has nothing to show. */
  private row(key: string, title: string, note: string, cellOf: (run: number) => Cell | string): HTMLElement {
    const heading = element('th', '', title, note !== '' && element('small', 'legend', note));
    heading.setAttribute('scope', 'row');
    const cells = this.shown.map((run) => {
      const cell = cellOf(run);
      return typeof cell === 'string'
        ? element('td', 'muted', cell)
        : element('td', '', this.control(`${key} ${run}`, run, cell));
    });
    return element('tr', '', heading, ...cells);
  }

  private control(key: string, run: number, { className, label, content, spot }: Cell): HTMLElement {
    const description = `${this.runAt(run).name}: ${label}`;
    const choose = (): void => {
      const citation = spot && element('span', 'muted', ` ${spot.path}:${spot.line + 1}`);
      fill(this.detail, [description, citation]);
      this.host.open?.(run, spot);
    };
    const created = button(key, `cell ${className}`, choose, content);
    created.title = created.ariaLabel = description;
    return created;
  }

  private runAt(index: number): HistoryRun {
    return this.history.runs[index] as HistoryRun;
  }
}

/** Its caption shows only where the columns are wide. */
function bar(share: number, caption: string): HTMLElement {
  const column = element('span', 'column');
  column.style.height = `${share * 100}%`;
  return element('span', 'plot', column, element('span', 'caption', caption));
}
