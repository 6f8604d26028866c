// What an object says that it depends on.
import { imageNamed, type Subject } from '../facts/subject';
import type { ApiObject } from '../objects/kinds';
import type { PodSpec } from '../objects/parts/pod-spec';
import type { Relation } from './entity';

export type Dependency = readonly [Relation, Subject];

export function dependenciesStatedBy(object: ApiObject): Dependency[] {
  const namespace = ('namespace' in object && object.namespace) || undefined;
  const local = (relation: Relation, kind: string, name: string | undefined): Dependency[] =>
    name ? [[relation, { kind, namespace, name }]] : [];
  const global = (relation: Relation, kind: string, name: string | undefined): Dependency[] =>
    name ? [[relation, { kind, namespace: undefined, name }]] : [];
  switch (object.kind) {
    case 'Pod':
      return [...global('runs on', 'Node', object.spec.nodeName), ...usedBy(object.spec, namespace)];
    case 'PersistentVolumeClaim':
      return [
        ...global('uses', 'PersistentVolume', object.volumeName),
        ...global('uses', 'StorageClass', object.storageClass),
      ];
    case 'Ingress':
      return [
        ...(object.backends ?? []).flatMap(({ service }) => local('routes to', 'Service', service)),
        ...(object.tlsSecrets ?? []).flatMap((secret) => local('uses', 'Secret', secret)),
      ];
    case 'APIService':
      return object.service ? [['routes to', { ...object.service, kind: 'Service' }]] : [];
    case 'MutatingWebhookConfiguration':
    case 'ValidatingWebhookConfiguration':
      return (object.webhooks ?? []).flatMap(({ name }) => global('consists of', 'Webhook', name));
    case 'NodeService':
      return global('runs on', 'Node', object.node);
    default:
      return 'template' in object && object.template ? usedBy(object.template.spec, namespace) : [];
  }
}

function usedBy(
  { containers = [], volumes = [], serviceAccount }: PodSpec,
  namespace: string | undefined,
): Dependency[] {
  const data = [
    ...volumes.flatMap(({ sources = [] }) => sources),
    ...containers.flatMap(({ env = [], envFrom = [] }) => [
      ...envFrom,
      ...env.flatMap(({ from }) => from ?? []),
    ]),
  ];
  const subjects: Subject[] = [
    ...containers.flatMap(({ image }) => (image ? imageNamed(image) : [])),
    ...volumes.flatMap(({ claim }) =>
      claim ? { kind: 'PersistentVolumeClaim', namespace, name: claim } : [],
    ),
    ...data.map(({ kind, name }) => ({ kind, namespace, name })),
    ...(serviceAccount ? [{ kind: 'ServiceAccount', namespace, name: serviceAccount }] : []),
  ];
  return subjects.map((subject) => ['uses', subject]);
}
