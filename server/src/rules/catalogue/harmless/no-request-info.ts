import type { Rule } from '../../rule';

export const noRequestInfo: Rule = {
  id: 'no-request-info',
  title: 'An internal request has no RequestInfo',
  meaning: "The aggregator logs this beside a failed download of an aggregated API's OpenAPI document.",
  background: 'The error next to it is the finding.',
  nextStep: 'Nothing by itself.',
  headline: ({ who }) => `${who} made an internal request without a RequestInfo`,
  sample: 'W0314 09:00:00.000001       1 handler_proxy.go:93] no RequestInfo found in the context',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /^no RequestInfo found in the context/,
  },
};
