// The order in which the tree and the overview page show findings.
import type { Overview, OverviewFinding } from '../../../server/src/protocol';

export interface NestedFinding {
  readonly finding: OverviewFinding;
  readonly effects: NestedFinding[];
}

export interface Link {
  readonly finding: OverviewFinding;
  /** How many causes stand above it. */
  readonly depth: number;
}

export interface FindingGroups {
  readonly first: NestedFinding | undefined;
  /** The other errors and warnings, ranked. */
  readonly problems: readonly NestedFinding[];
  readonly information: readonly NestedFinding[];
}

/** An effect whose cause is not listed stands alone. */
export function groupFindings({ findings, firstProblemId }: Overview): FindingGroups {
  const byId = new Map<number | undefined, NestedFinding>();
  const roots: NestedFinding[] = [];
  for (const finding of findings) {
    const nested = { finding, effects: [] };
    (byId.get(finding.causedBy)?.effects ?? roots).push(nested);
    if (!byId.has(finding.id)) byId.set(finding.id, nested);
  }
  const first = roots.find(({ finding }) => finding.id === firstProblemId);
  const rest = roots.filter((root) => root !== first);
  return {
    first,
    problems: rest.filter(holdsProblem),
    information: rest.filter((root) => !holdsProblem(root)),
  };
}

/** Each cause directly before its effects. */
export function linksOf({ finding, effects }: NestedFinding, depth = 0): Link[] {
  return [{ finding, depth }, ...effects.flatMap((effect) => linksOf(effect, depth + 1))];
}

function holdsProblem({ finding, effects }: NestedFinding): boolean {
  return finding.severity !== 'info' || effects.some(holdsProblem);
}

/** Information is no failure, even while it goes on. */
export function describeOngoing({ ongoing, severity }: OverviewFinding): string | undefined {
  if (ongoing === false) return 'ended';
  return ongoing && severity !== 'info' ? 'still failing' : undefined;
}
