import type { Rule } from '../../rule';

export const requestTimeout: Rule = {
  id: 'request-timeout',
  title: 'Requests timed out or were abandoned',
  meaning:
    "A request's deadline passed, or its client left, before the handler finished. One such request can log several errors.",
  nextStep: 'Look for a storage stall or a slow webhook at the same time.',
  headline: ({ who }) => `${who} gave up on requests that timed out or whose clients left`,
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
