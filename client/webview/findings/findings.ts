// The answer above the timeline, and the other findings under it, which follow its zoom.
import type { OverviewFinding } from '../../../server/src/protocol';
import { describeOngoing, groupFindings, type NestedFinding } from '../../src/overview/finding-groups';
import { button, element, type Child } from '../dom';
import { cite, inView, rowsOf, section, type Context } from '../lists';

/** A finding, and how many causes stand above it. */
type FindingRow = OverviewFinding & { readonly depth: number };

const MAX_INDENT = 6;

export function renderAnswer(context: Context): HTMLElement {
  const { likeliest } = groupFindings(context.overview);
  const { nextStep, headline } = context.overview;
  return element(
    'section',
    `answer ${likeliest?.finding.severity ?? 'no'}-cause`,
    element('p', 'headline', headline),
    ...rowsOf(context, {
      title: 'Likeliest cause',
      items: withEffects(likeliest),
      rowOf: (row, key) => findingRow(context, row, key),
    }),
    nextStep &&
      element(
        'p',
        'next-step',
        `Next: ${nextStep.text} `,
        nextStep.command && element('code', '', nextStep.command),
      ),
  );
}

export function renderFindings(context: Context): Child[] {
  const { likeliest, problems, information } = groupFindings(context.overview);
  const list = (
    title: string,
    roots: readonly NestedFinding[],
    firstRows?: number,
  ): HTMLElement | undefined => {
    // An effect is not shown without its cause.
    const families = roots
      .map((root) => withEffects(root))
      .filter((family) => inView(context, family).length > 0);
    return section(context, {
      title,
      items: families.flat(),
      rowOf: (row, key) => findingRow(context, row, key),
      firstRows,
    });
  };
  return [list(likeliest ? 'Other findings' : 'Findings', problems), list('Information', information, 0)];
}

function withEffects(nested: NestedFinding | undefined, depth = 0): FindingRow[] {
  if (!nested) return [];
  return [
    { ...nested.finding, depth },
    ...nested.effects.flatMap((effect) => withEffects(effect, depth + 1)),
  ];
}

function findingRow(context: Context, finding: FindingRow, key: string): HTMLElement {
  const { overview, host } = context;
  const { severity, message, label, depth, change } = finding;
  const ongoing = describeOngoing(finding);
  // A chain across logs is long, and is read at a glance by its titles.
  const text = overview.isBundle && depth > 0 ? label : message;
  const states = [
    change && element('span', `badge ${change}`, change),
    ongoing && element('span', finding.ongoing ? `ongoing ${severity}` : 'muted', ongoing),
  ];
  const row = button(
    key,
    'row',
    () => host.reveal(finding),
    element('span', `severity ${severity}`, severity),
    element('span', depth > 0 ? 'message effect' : 'message', text),
    states.some(Boolean) && element('span', 'states', ...states),
    !overview.isBundle && element('span', 'muted', cite(finding, overview)),
  );
  const whole = element('div', '', row, overview.isBundle && citations(context, finding, key));
  whole.style.setProperty('--depth', `${Math.min(depth, MAX_INDENT)}`);
  return whole;
}

/** A path is too long to stand beside its message. */
function citations({ overview, host, folds }: Context, finding: FindingRow, key: string): HTMLElement {
  const { evidence, startMs, id, depth, message } = finding;
  const fold = `details ${id}`;
  const isOpen = folds.isOpen(fold);
  const toggle = button(
    `${key} details`,
    'link',
    () => folds.toggle(fold),
    isOpen ? 'Hide details' : 'Details',
  );
  toggle.ariaExpanded = `${isOpen}`;
  const details = [
    depth > 0 && element('p', '', message),
    ...evidence.map((spot, index) =>
      button(
        `${key} evidence ${index}`,
        'evidence',
        () => host.reveal({ ...spot, startMs }),
        `${spot.note} `,
        element('span', 'place', cite(spot, overview)),
      ),
    ),
  ];
  return element(
    'div',
    'citations',
    button(`${key} place`, 'link place', () => host.reveal(finding), cite(finding, overview)),
    details.some(Boolean) && toggle,
    isOpen && element('div', 'details', ...details),
  );
}
