// Where a chain ends at a finding whose cause is in a log that the input lacks.
import type { Cluster } from '../../cluster/cluster';
import type { Entity } from '../../cluster/entity';
import { isProblem, type Finding } from '../finding';

export function missingLogOf(finding: Finding, cluster: Cluster): string | undefined {
  if (!isProblem(finding) || finding.causedBy !== undefined || finding.ongoing === false) return undefined;
  const { rule, breaks, follows, lastOutput, isDeath } = finding.lead.fault;
  if (rule.role === 'effect' && breaks.includes('running') && !breaks.includes('readiness'))
    return lastOutput || isDeath ? undefined : "the container's own output";
  const [first] = follows;
  return typeof first === 'object' && first.kind === 'Component' && !hasLog(first, cluster)
    ? `the log of ${first.name}`
    : undefined;
}

function hasLog(component: Entity, cluster: Cluster): boolean {
  return cluster
    .edgesFrom(component)
    .some(({ to, relation }) => relation === 'consists of' && cluster.outputsOf(to).length > 0);
}
