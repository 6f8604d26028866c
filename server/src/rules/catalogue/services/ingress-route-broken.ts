import { isAbsent, isLive } from '../../../cluster/checks/objects';
import { lackOfBackend, missingServicesIn } from '../../../cluster/checks/services';
import { joinParts } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { firstFitting, titleOf } from '../../titles';

/** AWS's load balancer controller takes such a backend's action from an annotation. */
const NO_SERVICE = 'use-annotation';

export const ingressRouteBroken: Rule = {
  id: 'ingress-route-broken',
  title: 'An Ingress names what does not exist',
  meaning:
    'Its Service, the port of that Service or its IngressClass is missing, so its requests get an error or no answer.',
  nextStep: "Correct the Ingress's backend.",
  severity: 'warning',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}, status: {}}
  - {kind: Ingress, metadata: {name: web, namespace: shop}, spec: {defaultBackend: {service: {name: web, port: {number: 8080}}}}, status: {}}`,
  check: checking('Ingress', (known, cluster): Found | undefined => {
    const { namespace = '', backends = [], ingressClass } = known.object;
    if (!isLive(known.object)) return undefined;
    const entity = cluster.entityOf(known);
    if (
      ingressClass &&
      isAbsent({ kind: 'IngressClass', namespace: undefined, name: ingressClass }, cluster)
    ) {
      return {
        title: `${titleOf(entity)} has the ingress class ${ingressClass}, which does not exist`,
        advice: {
          text: 'Correct ingressClassName, or install its controller.',
          command: 'kubectl get ingressclasses',
        },
      };
    }
    for (const { host, path, service: name, port } of backends) {
      const lack = port !== NO_SERVICE && lackOfBackend({ namespace, name, port }, cluster);
      if (!lack) continue;
      const service = cluster.resolve({ kind: 'Service', namespace, name });
      const target = `to Service ${name}, which ${lack}`;
      return {
        title: firstFitting(
          joinParts([titleOf(entity), 'routes', host + path, target]),
          `${titleOf(entity)} routes ${target}`,
        ),
        follows: missingServicesIn(cluster).has(service) ? [service] : [],
        advice: { text: ingressRouteBroken.nextStep, command: command`kubectl get services -n ${namespace}` },
      };
    }
    return undefined;
  }),
};
