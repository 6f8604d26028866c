// The chain of causes as the things that it passes through, each pointing to those that it breaks.
import type { OverviewFinding } from '../../../server/src/protocol';
import type { NestedFinding } from '../../src/overview/finding-groups';
import { button, element } from '../dom';
import type { Context } from '../lists';

export interface GraphNode {
  readonly finding: OverviewFinding;
  readonly next: readonly GraphNode[];
  /** The branches that there is no room for. */
  readonly omitted: number;
}

const MAX_BRANCHES = 3;
const MIN_NODE_WIDTH = 128;

/** Findings that follow one another on the same thing are one node, and so are siblings on one. */
export function graphOf({ finding, effects }: NestedFinding): GraphNode {
  const keyOf = ({ about, id }: OverviewFinding): string =>
    about ? `${about.kind} ${about.fullName}` : `${id}`;
  const beyond = (some: readonly NestedFinding[]): NestedFinding[] =>
    some.flatMap((effect) => (keyOf(effect.finding) === keyOf(finding) ? beyond(effect.effects) : effect));
  const branches = new Map<string, NestedFinding>();
  for (const effect of beyond(effects)) {
    const known = branches.get(keyOf(effect.finding));
    branches.set(
      keyOf(effect.finding),
      known ? { ...known, effects: [...known.effects, ...effect.effects] } : effect,
    );
  }
  const next = [...branches.values()].slice(0, MAX_BRANCHES).map(graphOf);
  return { finding, next, omitted: branches.size - next.length };
}

export function renderGraph(context: Context, chain: NestedFinding): HTMLElement | undefined {
  const root = graphOf(chain);
  if (root.next.length === 0) return undefined;
  const direction = lengthOf(root) * MIN_NODE_WIDTH <= context.width ? 'across' : 'down';
  const graph = element('ul', `graph ${direction}`, branchOf(context, root));
  graph.ariaLabel = 'What breaks what';
  graph.style.setProperty('--length', `${lengthOf(root)}`);
  return graph;
}

/** A long name breaks after its dots, and not inside a word. */
function breakable(name: string): (string | HTMLElement)[] {
  return name.split(/(?<=[./:])(?=.{4})/).flatMap((part) => [part, element('wbr', '')]);
}

function lengthOf({ next }: GraphNode): number {
  return 1 + Math.max(0, ...next.map(lengthOf));
}

function branchOf(context: Context, { finding, next, omitted }: GraphNode): HTMLElement {
  const { id, about, label, severity } = finding;
  const node = button(
    `node ${id}`,
    `node of-${severity}`,
    () => context.host.reveal(finding),
    element('span', 'kind', about ? about.kind || 'Process' : severity),
    ' ',
    element('span', 'node-name', ...breakable(about?.name ?? label)),
  );
  node.title = label;
  const more = omitted > 0 && element('li', '', element('span', 'node muted', `${omitted} more`));
  return element(
    'li',
    '',
    node,
    next.length > 0 && element('ul', '', ...next.map((one) => branchOf(context, one)), more),
  );
}
