import type { Rule } from '../../rule';

export const uncleanPreviousExit: Rule = {
  id: 'unclean-previous-exit',
  title: 'The previous API server left its endpoint behind',
  meaning: 'The API server cleared its own address from the kubernetes Service at start.',
  background:
    'Usually the previous run was killed, or could not reach etcd as it stopped. With --endpoint-reconciler-type=none, any start can log this.',
  nextStep: "If that restart was not planned, read the end of the previous run's log.",
  headline: () => 'kube-apiserver removed the endpoint that its previous process left behind',
  sample:
    "E0314 09:00:00.000001       1 controller.go:155] Found stale data, removed previous endpoints on kubernetes service, apiserver didn't exit successfully previously",
  severity: 'info',
  role: 'noise',
  reads: {
    pattern: /^Found stale data, removed previous endpoints/,
  },
};
