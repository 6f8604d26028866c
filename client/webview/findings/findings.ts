// The answer above the timeline, as the text report opens, and the other findings under it, which follow its zoom.
import type { OverviewFinding, Spot } from '../../../server/src/protocol';
import { cite, citeInFull } from '../../src/overview/citations';
import { momentIn } from '../../src/overview/clock-time';
import {
  describeOngoing,
  groupFindings,
  linksOf,
  type Link,
  type NestedFinding,
} from '../../src/overview/finding-groups';
import { lookOf } from '../../src/overview/verdict';
import { button, element, type Child } from '../dom';
import { inView, rowsOf, section, type Context } from '../lists';
import { renderGraph } from './chain-graph';
import './findings.css';

const MAX_INDENT = 6;

export function renderAnswer(context: Context): Child[] {
  const { overview } = context;
  const { first } = groupFindings(overview);
  const { headline, fileNotice, configMistake, damage, configuration } = overview;
  const warnings = [
    fileNotice,
    configMistake && `The configuration is not applied: ${configMistake.message}`,
    ...damage.filter((sentence) => !headline.includes(sentence)),
  ];
  return [
    element(
      'section',
      `answer of-${lookOf(overview).severity ?? 'none'}`,
      element('p', 'headline', headline),
      ...warnings.map((text) => text && element('p', 'notice', text)),
      ...rowsOf(context, {
        title: 'Chain',
        items: first ? linksOf(first) : [],
        rowOf: (link, key) => findingRow(context, link, key),
      }),
      first && nextStepOf(first.finding),
    ),
    first && renderGraph(context, first),
    ...overview.closing.map((sentence) => element('p', 'closing', sentence)),
    ...configuration.map(({ text }) => element('p', 'closing muted', `Configuration: ${text}`)),
    renderSummary(context),
  ];
}

export function renderFindings(context: Context): Child[] {
  const { first, problems, information } = groupFindings(context.overview);
  const list = (
    title: string,
    roots: readonly NestedFinding[],
    firstRows?: number,
  ): HTMLElement | undefined => {
    // An effect is not shown without its cause.
    const families = roots
      .map((root) => linksOf(root))
      .filter(
        (links) =>
          inView(
            context,
            links.map(({ finding }) => finding),
          ).length > 0,
      );
    return section(context, {
      title,
      items: families.flat(),
      rowOf: (link, key) => findingRow(context, link, key),
      firstRows,
    });
  };
  return [list(first ? 'Other problems' : 'Problems', problems), list('Information', information, 0)];
}

function renderSummary(context: Context): HTMLElement {
  const isOpen = context.folds.isOpen('summary');
  return element(
    'div',
    'about',
    foldButton(context, 'summary', 'More about what was read'),
    isOpen &&
      element('ul', 'summary', ...context.overview.summary.map((sentence) => element('li', '', sentence))),
  );
}

function findingRow(context: Context, { finding, depth }: Link, key: string): HTMLElement {
  const { overview, host, folds } = context;
  const { id, severity, label, reason, change, startMs } = finding;
  const isCause = depth === 0;
  const when =
    finding.ongoing && severity !== 'info'
      ? `since ${momentIn(overview, startMs)}`
      : [momentIn(overview, startMs), describeOngoing(finding)].filter(Boolean).join(', ');
  const fold = `details ${id}`;
  const row = element(
    'div',
    `finding-row ${isCause ? 'cause' : 'effect'}`,
    element('span', 'number', `F${overview.findings.indexOf(finding) + 1}`),
    element('span', `severity ${severity}`, severity),
    element(
      'div',
      'words',
      element(
        'div',
        'line',
        button(key, 'title', () => host.reveal(finding), label),
        element(
          'span',
          'states',
          change && element('span', `badge ${change}`, change),
          isCause && when && element('span', 'muted', when),
          citation(context, finding, `${key} place`, finding),
          foldButton(context, fold, 'Details'),
        ),
      ),
      isCause && reason && !label.includes(reason) && element('p', 'reason', `“${reason}”`),
      folds.isOpen(fold) && detailsOf(context, finding, key),
    ),
  );
  row.style.setProperty('--depth', `${Math.min(depth, MAX_INDENT)}`);
  return row;
}

function detailsOf(context: Context, finding: OverviewFinding, key: string): HTMLElement {
  const { editor } = context.host;
  const stories = finding.subjects
    .slice(0, 3)
    .map(
      ({ kind, name }, index) =>
        editor &&
        button(
          `${key} story ${index}`,
          'link',
          () => editor.send({ type: 'openStory', subject: { kind, name } }),
          `Story of ${kind} ${name}`,
        ),
    );
  return element(
    'div',
    'details',
    element('p', '', finding.message),
    finding.id !== context.overview.firstProblemId && nextStepOf(finding),
    ...finding.evidence.map((spot, index) =>
      element('p', 'evidence', `${spot.note} `, citation(context, spot, `${key} evidence ${index}`, finding)),
    ),
    element('p', 'muted', `Rule: ${finding.detail}`),
    ...stories,
  );
}

function nextStepOf({ nextStep }: OverviewFinding): Child {
  return (
    nextStep &&
    element(
      'p',
      'next-step',
      element('b', '', 'Next: '),
      `${nextStep.text} `,
      nextStep.command && element('code', '', nextStep.command),
    )
  );
}

function citation(
  { overview, host }: Context,
  spot: Spot,
  key: string,
  { startMs }: OverviewFinding,
): HTMLElement {
  const link = button(key, 'link place', () => host.reveal({ ...spot, startMs }), cite(spot, overview));
  link.title = citeInFull(spot, overview);
  return link;
}

function foldButton({ folds }: Context, fold: string, name: string): HTMLElement {
  const toggle = button(fold, 'link fold', () => folds.toggle(fold), element('span', 'fold-name', name));
  toggle.ariaExpanded = `${folds.isOpen(fold)}`;
  toggle.ariaLabel = toggle.title = name;
  return toggle;
}
