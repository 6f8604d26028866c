import { named, workloadOf } from '../../../facts/subject';
import { listOf } from '../../../text/phrases';
import { command } from '../../command';
import { checkingRefusals } from '../../refusals';
import type { Rule } from '../../rule';
import { firstFitting, nameOf, ownerNameOf } from '../../titles';

export const policyViolated: Rule = {
  id: 'policy-violated',
  title: 'An admission policy refuses an object',
  meaning:
    'Pod Security, a LimitRange or an admission policy does not allow the object, so its controller cannot create it.',
  nextStep: 'Change the object as the reason asks, or change the policy for its namespace.',
  headline: ({ subject, victim, reason, cluster }) => [
    `${nameOf(subject, 'An admission policy')} refuses ${victim ? `the pods of ${ownerNameOf(victim, cluster)}` : 'an object'}`,
    reason?.replace(/^.*? is (?:forbidden|invalid): /, ''),
  ],
  advice: ({ victim }) => command`kubectl describe namespace ${victim?.namespace}`,
  sample:
    'E0314 09:00:00.000001       1 replica_set.go:557] sync "shop/web-5d9c" failed with pods "web-5d9c-x" is forbidden: violates PodSecurity "baseline:latest": hostPath volumes (volume "root")',
  severity: 'error',
  breaks: ['admission'],
  follows: ['admission'],
  reads: {
    pattern:
      /is (?:forbidden|invalid): (?:: )?(?:violates PodSecurity|PodSecurityPolicy: |unable to validate against any|\[?(?:minimum|maximum) \S+ usage per |\[?\S+ max limit to request ratio per |(?:ValidatingAdmissionP|p)olicy ['"])/,
    subject: named('Policy', /(PodSecurity(?:Policy)?|security context constraint)|olicy ['"]([^'"]+)/),
    victim: workloadOf,
  },
  check: checkingRefusals(['limit range', 'pod security'], (refusal, { namespace, what }) => {
    if (refusal.by === 'limit range') {
      return {
        title: `${refusal.name ? `LimitRange ${namespace}/${refusal.name}` : `A LimitRange in ${namespace}`} refuses ${what}: ${refusal.breach}`,
        advice: {
          text: 'Bring the requests and limits within the range, or widen it.',
          command: command`kubectl describe limitrange -n ${namespace}`,
        },
      };
    }
    const { level, violations } = refusal;
    const lead = `Pod Security level ${level} of namespace ${namespace} refuses ${what}`;
    return {
      title: firstFitting(`${lead}: ${listOf(violations)}`, `${lead}: ${listOf(violations, 1)}`),
      subject: { kind: 'Policy', namespace: undefined, name: 'PodSecurity' },
      advice: {
        text: "Change the pod's securityContext, or the namespace's pod-security.kubernetes.io/enforce label.",
        command: command`kubectl get namespace ${namespace} --show-labels`,
      },
    };
  }),
};
