import type { Rule } from '../../rule';

export const listenerClosed: Rule = {
  id: 'listener-closed',
  title: 'A listener was closed',
  meaning:
    'The process closed a port of its own, as kube-proxy does when a Service goes away, and its accept loop says so.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} closed a port that it listened on`,
  sample:
    'E0314 09:00:00.000001       1 service_health.go:186] "Healthcheck closed" err="accept tcp [::]:30260: use of closed network connection" service="shop/web"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern:
      /accept (?:tcp|unix)\d? \S+ use of closed network connection|^Healthcheck closed: http: Server closed/,
  },
};
