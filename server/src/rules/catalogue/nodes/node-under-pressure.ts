import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const nodeUnderPressure: Rule = {
  id: 'node-under-pressure',
  title: 'The kubelet is reclaiming resources',
  meaning:
    'The node is short of memory, disk or process ids, or a pod has passed its own storage limit. The kubelet may evict pods.',
  nextStep: 'See which resource is short, and what uses it.',
  advice: () => 'kubectl describe nodes',
  sample:
    'I0314 09:00:00.000001       1 eviction_manager.go:366] "Eviction manager: attempting to reclaim" resourceName="memory"',
  severity: 'warning',
  comesInEpisodes: true,
  breaks: ['headroom'],
  follows: ({ quotation }) => (/memory|pid/.test(quotation.text) ? [] : ['disk space']),
  reads: {
    pattern:
      /^[Ee]viction manager: (?:attempting to reclaim|must evict|eviction thresholds have been met|unable to evict any|cannot evict a critical)/,
    infoStartsWith: ['Eviction manager: ', 'eviction manager: '],
    victim: named('Resource', 'resourceName', /to reclaim ([\w-]+)/),
  },
};
