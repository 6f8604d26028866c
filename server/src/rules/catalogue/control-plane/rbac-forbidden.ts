import { named } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const rbacForbidden: Rule = {
  id: 'rbac-forbidden',
  title: 'Access was forbidden',
  meaning:
    'The API server did not allow this user the request. It is usual for a moment while an API server starts and has not loaded its roles.',
  nextStep:
    'If it goes on, grant the user what the message names, with a Role or ClusterRole and its binding.',
  advice: ({ subject, quotation }) => {
    const namespace = /in the namespace "([^"]+)"/.exec(quotation)?.[1];
    // Without -n, kubectl asks about its own current namespace, where cluster-wide rights show too.
    return namespace
      ? command`kubectl auth can-i --list -n ${namespace} --as ${subject}`
      : command`kubectl auth can-i --list --as ${subject}`;
  },
  sample:
    'E0314 09:00:00.000001       1 reflector.go:150] Failed to watch *v1.Pod: pods is forbidden: User "system:kube-scheduler" cannot list resource "pods" in API group "" at the cluster scope',
  severity: 'warning',
  lasting: 'error',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  breaks: ['API access'],
  reads: {
    pattern:
      /forbidden: User "|^Unable to get configmap\/extension-apiserver-authentication|does not allow access to the requested resource/,
    subject: named('User', /forbidden: User "([^"]+)/),
    victim: named('Resource', /cannot \w+ resource "([^"]+)/),
  },
};
