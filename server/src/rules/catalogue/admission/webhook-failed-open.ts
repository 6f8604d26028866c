import type { Rule } from '../../rule';

export const webhookFailedOpen: Rule = {
  id: 'webhook-failed-open',
  title: 'A webhook failed open',
  meaning:
    'A call to an admission webhook failed and its failurePolicy is Ignore, so the request went on without its checks or changes, unless the request had run out of time. One failed call logs a warning and an error.',
  nextStep: 'Check that the webhook has a ready pod, and whether the objects written meanwhile needed it.',
  sample:
    'W0314 09:00:00.000001       1 dispatcher.go:210] Failed calling webhook, failing open policy.acme.test: failed calling webhook "policy.acme.test": failed to call webhook: Post "https://hook.acme.svc:443/admit?timeout=10s": dial tcp 10.96.0.7:443: connect: connection refused',
  severity: 'warning',
  course: 'once',
  comesInEpisodes: true,
  follows: ({ entity }, cluster) => cluster.edgesFrom(entity).map(({ to }) => to),
};
