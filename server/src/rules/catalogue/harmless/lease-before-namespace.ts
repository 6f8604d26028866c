import type { Rule } from '../../rule';

export const leaseBeforeNamespace: Rule = {
  id: 'lease-before-namespace',
  title: 'Written before kube-system existed',
  meaning:
    'On a new cluster the API server writes its own lease and ConfigMap before it has created their namespace, and retries by itself.',
  nextStep: 'Nothing, unless it repeats after bootstrap.',
  headline: ({ who }) => `${who} wrote to a system namespace before it existed`,
  sample:
    'E0314 09:00:00.000001       1 controller.go:146] "Failed to ensure lease exists, will retry" err="namespaces \\"kube-system\\" not found" interval="200ms"',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern:
      /^(?:[Ff]ailed to ensure lease exists|(?:Error )?while syncing ConfigMap).{0,200}namespaces "kube-(?:system|node-lease)" not found/,
  },
};
