import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const statisticsUnavailable: Rule = {
  id: 'statistics-unavailable',
  title: 'Some statistics are missing',
  meaning:
    'The kubelet could not read the usage of a container or cgroup, mostly one that had just appeared or gone.',
  nextStep: 'Nothing, unless it keeps happening: eviction and autoscaling rest on these figures.',
  headline: ({ node }) => `The kubelet${onNode(node)} cannot read the usage of some containers`,
  sample:
    'E0314 09:00:00.000001       1 cadvisor_stats_provider.go:516] "Partial failure issuing cadvisor.ContainerInfoV2" err="partial failures: RecentStats: no data"',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern:
      /^(?:Partial failure issuing cadvisor|Failed to get system container stats|[Ee]viction manager: failed to (?:construct signal|get HasDedicatedImageFs)|Failed to (?:process watch event|create existing container|update stats for container)|Unable to fetch (?:container|pod) (?:log|etc hosts) stats|Housekeeping took longer|Failed updating cpu usage nano core|Set backoffDuration to |Could not get process start time|[Ff]ailed to collect filesystem stats)/,
  },
};
