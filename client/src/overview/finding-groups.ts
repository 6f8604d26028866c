// The order in which the tree and the overview page show findings.
import type { Overview, OverviewFinding } from '../../../server/src/protocol';

export interface NestedFinding {
  readonly finding: OverviewFinding;
  readonly effects: NestedFinding[];
}

export interface FindingGroups {
  readonly likeliest: NestedFinding | undefined;
  /** The other errors and warnings, ranked. */
  readonly problems: readonly NestedFinding[];
  readonly information: readonly NestedFinding[];
}

/** An effect whose cause is not listed stands alone. */
export function groupFindings({ findings, likeliestCauseId }: Overview): FindingGroups {
  const byId = new Map<number | undefined, NestedFinding>();
  const roots: NestedFinding[] = [];
  for (const finding of findings) {
    const nested = { finding, effects: [] };
    (byId.get(finding.causedBy)?.effects ?? roots).push(nested);
    if (!byId.has(finding.id)) byId.set(finding.id, nested);
  }
  const likeliest = roots.find(({ finding }) => finding.id === likeliestCauseId);
  const rest = roots.filter((root) => root !== likeliest);
  return {
    likeliest,
    problems: rest.filter(holdsProblem),
    information: rest.filter((root) => !holdsProblem(root)),
  };
}

function holdsProblem({ finding, effects }: NestedFinding): boolean {
  return finding.severity !== 'info' || effects.some(holdsProblem);
}

/** Information is no failure, even while it goes on. */
export function describeOngoing({ ongoing, severity }: OverviewFinding): string | undefined {
  if (ongoing === false) return 'ended';
  return ongoing && severity !== 'info' ? 'still failing' : undefined;
}
