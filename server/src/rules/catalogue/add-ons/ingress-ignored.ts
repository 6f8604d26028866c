import { namespaced, objectOf, type SubjectReader } from '../../../facts/subject';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

const ingressOf: SubjectReader = (message) => {
  const [, name, namespace] = /^ignoring ingress (\S{1,253}) in (\S{1,63}) /.exec(message.text) ?? [];
  return name ? objectOf('Ingress', `${namespace}/${name}`) : namespaced('Ingress', 'ingress')(message);
};

export const ingressIgnored: Rule = {
  id: 'ingress-ignored',
  title: 'ingress-nginx ignores Ingresses',
  meaning:
    'They have no IngressClass that belongs to this controller, so it serves none of their rules. That is right if they are meant for another controller.',
  nextStep: 'Set spec.ingressClassName, or mark an IngressClass as the default.',
  headline: ({ victim, victims }) =>
    `${victims.length > 1 ? `${victims.length} Ingresses have` : `${nameOf(victim, 'An Ingress')} has`} no IngressClass of ingress-nginx, and ${victims.length > 1 ? 'are' : 'is'} ignored`,
  advice: () => 'kubectl get ingressclasses',
  sample:
    'I0314 09:00:00.000001       1 store.go:425] "Ignoring ingress because of error while validating ingress class" ingress="shop/web" error="ingress does not contain a valid IngressClass"',
  severity: 'warning',
  course: 'once',
  reads: {
    pattern: /^[Ii]gnoring ingress /,
    infoStartsWith: ['Ignoring ingress because'],
    victim: ingressOf,
  },
};
