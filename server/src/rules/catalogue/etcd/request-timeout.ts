import type { Rule } from '../../rule';

export const requestTimeout: Rule = {
  id: 'request-timeout',
  title: 'Requests timed out or were abandoned',
  meaning:
    "A request's deadline passed, or its client left, before the handler finished. One such request can log several errors.",
  nextStep:
    'See which URLs are named, and whether a storage stall or a slow webhook stands at the same time.',
  sample:
    'E0314 09:00:00.000001       1 writers.go:122] apiserver was unable to write a JSON response: http: Handler timeout',
  severity: 'warning',
  expected: ['shutdown'],
  comesInEpisodes: true,
  follows: ['storage'],
  reads: {
    pattern:
      /http: Handler timeout|^(?:FinishRequest: )?[Pp]ost-timeout activity|^[Tt]imeout or abort while handling|^apiserver received an error.{0,200}(?:context deadline exceeded|DeadlineExceeded)/,
  },
};
