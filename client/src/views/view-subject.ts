// The id of a phase or a finding is its place in the log, and means something else once the log is rotated.
// So a view also notes what its id stood for.
import type { Overview, OverviewItem, Query } from '../../../server/src/protocol';

interface Identity {
  /** A phase's name, or a finding's rule. */
  readonly name: string;
  readonly startMs: number;
}

export interface ViewSubject {
  readonly phase?: Identity;
  readonly finding?: Identity;
}

export function hasIds({ phase, findingId }: Query): boolean {
  return typeof phase === 'number' || findingId !== undefined;
}

export function subjectOf(query: Query, { phases, findings }: Overview): ViewSubject {
  const phase = phases.find(({ id }) => id === query.phase);
  const finding = findings.find(({ id }) => id === query.findingId);
  return {
    phase: phase && { name: phase.label, startMs: phase.startMs },
    finding: finding && { name: finding.detail, startMs: finding.startMs },
  };
}

/** The query with the ids that its subject has now, less any that the log no longer holds. */
export function followSubject(
  query: Query,
  { phase, finding }: ViewSubject,
  { phases, findings }: Overview,
): { query: Query; missing?: 'phase' | 'finding' } {
  const startsWith = (identity: Identity) => (item: OverviewItem) => item.startMs === identity.startMs;
  // A phase can get a better name as the log grows, and comes again in a later log.
  const named = phases.filter(({ label }) => label === phase?.name);
  const phaseNow =
    phase &&
    (named.find(startsWith(phase)) ??
      phases.filter(({ id }) => id === query.phase).find(startsWith(phase)) ??
      named[0]);
  const alike = finding
    ? findings.filter(({ detail }) => detail === finding.name).filter(startsWith(finding))
    : [];
  const findingNow = alike.find(({ id }) => id === query.findingId) ?? alike[0];
  return {
    query: { ...query, ...(phase && { phase: phaseNow?.id }), ...(finding && { findingId: findingNow?.id }) },
    missing: phase && !phaseNow ? 'phase' : finding && !findingNow ? 'finding' : undefined,
  };
}
