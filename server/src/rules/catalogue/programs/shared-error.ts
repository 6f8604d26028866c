import type { Rule } from '../../rule';

const crashOf = (pod: string): string =>
  `E0314 09:00:20.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"app\\" with CrashLoopBackOff: \\"back-off 10s\\"" pod="shop/${pod}"`;
const OUTPUT = '2025-03-14T09:00:19Z stderr F java.sql.SQLException: Too many connections';

export const sharedError: Rule = {
  id: 'shared-error',
  title: 'Several workloads fail with the same error',
  meaning:
    'Containers of different workloads end on the same words, which name no address. They depend on one thing, such as a database, or were given the same wrong setting.',
  nextStep: 'Find what these workloads share, and fix that.',
  sample: {
    'kubelet.log': ['cart-0', 'web-0'].map(crashOf).join('\n'),
    'pods/shop_cart-0_c997/app/1.log': OUTPUT,
    'pods/shop_web-0_d997/app/1.log': OUTPUT.replace('19Z', '18Z'),
  },
  severity: 'error',
};
