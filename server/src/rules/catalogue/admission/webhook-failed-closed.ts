import type { Rule } from '../../rule';

export const webhookFailedClosed: Rule = {
  id: 'webhook-failed-closed',
  title: 'A webhook failed closed',
  meaning:
    'A call to an admission webhook failed and its failurePolicy is Fail, so the API server refused the request with status 500. The client may have retried; successful calls are not normally logged.',
  nextStep: 'Check that the webhook has a ready pod behind its Service.',
  sample:
    'W0314 09:00:00.000001       1 dispatcher.go:217] Failed calling webhook, failing closed policy.acme.test: failed calling webhook "policy.acme.test": failed to call webhook: Post "https://hook.acme.svc:443/admit?timeout=10s": dial tcp 10.96.0.7:443: connect: connection refused',
  severity: 'error',
  course: 'once',
  comesInEpisodes: true,
  breaks: ['service'],
  follows: ({ entity }, cluster) => cluster.edgesFrom(entity).map(({ to }) => to),
};
