// What differs from the runs that worked.
import type { OverviewComparison, OverviewMessage } from '../../../server/src/protocol';
import { cite } from '../../src/overview/citations';
import { button, element, formatCount, type Child } from '../dom';
import { rowsOf, section, type Context } from '../lists';
import './comparison.css';

const MAX_FIRST_MESSAGES = 8;

export function renderBanner({ overview: { comparison, goodRuns }, host: { editor } }: Context): Child {
  if (!comparison && !goodRuns) return undefined;
  const against = goodRuns?.names.join(', ') ?? 'the baseline';
  const clear = (): void => editor?.send({ type: 'clearComparison' });
  return element(
    'section',
    'banner',
    element(
      'div',
      'toolbar',
      element('h2', '', `${comparison ? 'Compared' : 'Not compared'} with ${against}`),
      editor && button('clear-comparison', 'tool', clear, 'Clear comparison'),
    ),
    element('p', '', comparison?.summary.join(' ') ?? goodRuns?.failure),
  );
}

export function renderDifferences(context: Context): Child[] {
  const { comparison } = context.overview;
  if (!comparison) return [];
  const gone = section(context, {
    title: `Usual findings that are gone${comparison.isCutShort ? ', or were not reached' : ''}`,
    items: comparison.gone,
    rowOf: ({ severity, title }) =>
      element(
        'div',
        'row inert',
        element('span', 'severity muted', severity),
        element('span', 'message', title),
      ),
  });
  return [newMessages(context, comparison), gone];
}

function newMessages(context: Context, { newMessages: items, omittedMessages }: OverviewComparison): Child {
  if (items.length === 0) return undefined;
  const { overview, host } = context;
  const title = 'Messages that no good run has';
  const open = (): void =>
    host.editor?.send({ type: 'openRecords', query: { newMessages: true }, label: 'new messages' });
  const rowOf = (message: OverviewMessage, key: string): HTMLElement => {
    const { level, label, count } = message;
    return button(
      key,
      'row',
      () => host.reveal(message),
      element('span', `severity ${level === 'fatal' ? 'error' : level}`, level),
      element('span', 'message', `${label} `, element('span', 'place', cite(message, overview))),
      element('span', 'muted', `${formatCount(count)}×`),
    );
  };
  const firstRows = Math.min(items.filter(({ isMinor }) => !isMinor).length, MAX_FIRST_MESSAGES);
  return element(
    'section',
    'new-messages',
    element(
      'div',
      'toolbar',
      element('h2', '', title),
      host.editor && button('open-new', 'tool', open, 'Open only these records'),
    ),
    firstRows === 0 && element('p', 'note', 'All are minor, such as information or part of a known finding.'),
    ...rowsOf(context, { title, items, rowOf, firstRows }),
    omittedMessages > 0 && element('p', 'note', `${formatCount(omittedMessages)} lesser ones are left out.`),
  );
}
