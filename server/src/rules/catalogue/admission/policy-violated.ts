import { named, workloadOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const policyViolated: Rule = {
  id: 'policy-violated',
  title: 'An admission policy refuses an object',
  meaning:
    'Pod Security, a LimitRange or an admission policy does not allow the object, so its controller cannot create it.',
  nextStep: 'Change the object as the reason asks, or change the policy for its namespace.',
  advice: ({ victim }) => command`kubectl describe namespace ${victim?.namespace}`,
  sample:
    'E0314 09:00:00.000001       1 replica_set.go:557] sync "shop/web-5d9c" failed with pods "web-5d9c-x" is forbidden: violates PodSecurity "baseline:latest": hostPath volumes (volume "root")',
  severity: 'error',
  breaks: ['admission'],
  reads: {
    pattern:
      /is (?:forbidden|invalid): (?:: )?(?:violates PodSecurity|PodSecurityPolicy: |unable to validate against any|\[?(?:minimum|maximum) \S+ usage per |(?:ValidatingAdmissionP|p)olicy ['"])/,
    subject: named('Policy', /(PodSecurity(?:Policy)?|security context constraint)|olicy ['"]([^'"]+)/),
    victim: workloadOf,
  },
};
