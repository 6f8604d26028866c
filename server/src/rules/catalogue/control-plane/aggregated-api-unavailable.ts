import { lackOfBackend } from '../../../cluster/checks/services';
import { conditionOf } from '../../../cluster/health/conditions';
import { named, namespaced } from '../../../facts/subject';
import { joinParts } from '../../../text/phrases';
import { MINUTE_MS } from '../../../text/time';
import { checking } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const aggregatedApiUnavailable: Rule = {
  id: 'aggregated-api-unavailable',
  title: 'An aggregated API is unavailable',
  meaning:
    'The API server gets no usable answer from the server behind an APIService. Its resources are unavailable, and discovery and namespace deletion suffer. It is usual between registering the APIService and its pod becoming ready.',
  nextStep: 'Check the pods behind the Service that the APIService names.',
  headline: ({ subject, reason }) => [`${nameOf(subject, 'An aggregated API')} is unavailable`, reason],
  advice: ({ subject }) => command`kubectl describe apiservice ${subject}` ?? 'kubectl get apiservices',
  sample:
    'E0314 09:00:00.000001       1 available_controller.go:460] v1beta1.metrics.k8s.io failed with: failing or missing response from https://10.96.0.7:443/apis/metrics.k8s.io/v1beta1: connection refused',
  severity: 'warning',
  lasting: 'error',
  retryMs: MINUTE_MS,
  comesInEpisodes: true,
  breaks: ['service'],
  follows: ({ entity }) => (entity.name.endsWith('.metrics.k8s.io') ? ['node metrics', entity] : [entity]),
  reads: {
    pattern:
      /^(?:v\d\w*\.[\w.-]+ failed with ?: |loading OpenAPI spec for "|Error updating APIService "|error resolving \S+\/\S+: )/,
    subject: named('APIService', /^(?:[^:]{0,40}")?(v\d\w*\.[\w.-]+)/),
    victim: namespaced('Service', /^error resolving (\S+): /),
  },
  check: checking('APIService', ({ object }, cluster) => {
    const { name, service } = object;
    const available = conditionOf(object, 'Available');
    if (available?.status !== 'False') return undefined;
    const lack = service && lackOfBackend(service, cluster);
    const why = lack ? `its Service ${service.namespace}/${service.name} ${lack}` : available.reason;
    return {
      title: joinParts([`APIService ${name} is unavailable`, why], ': '),
      reason: available.message,
      sinceMs: available.sinceMs,
    };
  }),
};
