import type { Rule } from '../../rule';

export const clientThrottled: Rule = {
  id: 'client-throttled',
  title: 'The client throttled itself',
  meaning:
    'The process held a request back to stay within its own rate limit; the API server did not ask for that.',
  nextStep: "Nothing, unless it keeps happening: then raise the client's QPS and burst.",
  headline: ({ who }) => `${who} throttles its own requests`,
  sample:
    'I0314 09:00:00.000001       1 request.go:697] Waited for 1.2s due to client-side throttling, not priority and fairness, request: GET:https://192.0.2.10:6443/api/v1/pods',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern:
      /^(?:Throttling request took|Waited for \S+ due to client-side throttling|Waited before sending request.{0,100}client-side throttling)/,
    infoStartsWith: ['Throttling request took', 'Waited for ', 'Waited before sending request'],
  },
};
