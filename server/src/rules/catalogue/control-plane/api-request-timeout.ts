import type { Rule } from '../../rule';

export const apiRequestTimeout: Rule = {
  id: 'api-request-timeout',
  title: 'The API server did not answer in time',
  meaning:
    "The API server took this process's request and gave up on it when its time ran out. A write may still have been applied.",
  nextStep: "Look for a storage stall or a slow webhook in the API server's log for this time.",
  headline: ({ who }) => `${who} gets no timely answer from the API server`,
  sample:
    'E0314 09:00:00.000001       1 node_lifecycle_controller.go:753] "Error updating node" err="Timeout: request did not complete within requested timeout - context deadline exceeded"',
  severity: 'warning',
  expected: ['shutdown'],
  comesInEpisodes: true,
  breaks: ['API access'],
  follows: ['storage'],
  reads: {
    pattern: /request did not complete within|unable to return a response in the time allotted/,
  },
};
