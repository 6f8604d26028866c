import { defineRule } from '../rule';

export const nodeUnderPressure = defineRule({
  id: 'node-under-pressure',
  severity: 'warning',
  title: 'The node is evicting pods',
  meaning:
    'The node is short of memory, disk or process ids, and the kubelet is reclaiming them, if need be by evicting pods.',
  nextStep: 'Run "kubectl describe node" to see which resource, and what uses it.',
  sample:
    'I0314 09:00:00.000001       1 eviction_manager.go:366] "Eviction manager: attempting to reclaim" resourceName="memory"',
  pattern: /^[Ee]viction manager: (?:attempting to reclaim|must evict|pod .{0,300}evicted)/,
  infoOpenings: ['Eviction manager: ', 'eviction manager: '],
  comesInEpisodes: true,
});
