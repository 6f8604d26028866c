import { requestsAnswered } from '../../long-samples';
import type { Rule } from '../../rule';

export const evictionBlocked: Rule = {
  id: 'eviction-blocked',
  title: 'A disruption budget blocks evictions',
  meaning:
    'Evictions were answered with 429 again and again. That is how a PodDisruptionBudget refuses one, and it is no throttling. A drain waits until enough of the pods are ready elsewhere.',
  nextStep: 'Find the budget that allows no disruption, and why its other pods are not ready.',
  advice: () => 'kubectl get poddisruptionbudgets --all-namespaces',
  sample: () => requestsAnswered(20, 429, 'POST', 'namespaces/shop/pods/db-0/eviction'),
  severity: 'warning',
};
