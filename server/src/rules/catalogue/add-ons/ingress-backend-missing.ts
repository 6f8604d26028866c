import { fullNameOf, namespaced } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const ingressBackendMissing: Rule = {
  id: 'ingress-backend-missing',
  title: "An Ingress's Service has no ready pod",
  meaning: 'ingress-nginx answers 503 for its paths. That is usual while the pods start.',
  nextStep: 'Check that the Service exists, and that its selector matches a ready pod.',
  headline: ({ victim, quotation }) =>
    victim &&
    `Service ${fullNameOf(victim)} ${quotation.includes('no object matching key') ? 'does not exist' : 'has no ready endpoints'}, so its Ingress answers 503`,
  advice: ({ victim }) => command`kubectl describe service ${victim}`,
  sample:
    'W0314 09:00:00.000001       1 controller.go:1232] Service "shop/web" does not have any active Endpoint.',
  severity: 'warning',
  course: 'once',
  reads: {
    pattern: /^(?:Service "[^"]+" does not have any active Endpoint|Error obtaining Endpoints for Service)/,
    victim: namespaced('Service', /Service "([^"]+)"/),
  },
};
