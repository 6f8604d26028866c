import { defineRule } from '../rule';

export const nodeNotRegistered = defineRule({
  id: 'node-not-registered',
  severity: 'warning',
  title: 'The node is not registered',
  meaning:
    'The kubelet cannot find its own Node object. It is usual until the kubelet has reached the API server and registered.',
  nextStep: 'If it goes on, look for "Unable to register node" and its cause.',
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:2448] "Error getting node" err="node \\"cp-1\\" not found"',
  pattern: /\bnodes? \\*"[^"]{1,253}" not found/,
  isUsualAtStartup: true,
  comesInEpisodes: true,
});
