import type { Rule } from '../../rule';

export const endpointsReset: Rule = {
  id: 'endpoints-reset',
  title: "The kubernetes Service's endpoints changed",
  meaning:
    'The API server adds its address to the kubernetes Service when it starts, and removes it when it stops.',
  nextStep: 'Nothing, unless it repeats while no API server starts or stops.',
  headline: ({ who }) => `${who} changed the endpoints of the kubernetes Service`,
  sample:
    'W0314 09:00:00.000001       1 lease.go:263] Resetting endpoints for master service "kubernetes" to [192.0.2.10]',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /^Resetting endpoints for master service/,
  },
};
