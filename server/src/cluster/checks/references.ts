// The Secrets and ConfigMaps that a pod's spec names, against those that there are.
import { group } from 'd3-array';
import type { Subject } from '../../facts/subject';
import type { Pod } from '../../objects/kinds/pod';
import type { Container } from '../../objects/parts/container';
import type { DataReference } from '../../objects/parts/variable';
import { memoise } from '../../store/memoise';
import type { Cluster } from '../cluster';
import type { Entity } from '../entity';
import type { Known } from '../inventory/inventory';
import { eventsAbout, isAbsent, isLive, lacks, specOf } from './objects';

export interface BrokenReference {
  readonly reference: DataReference;
  /** Only where the object exists, and lacks it. */
  readonly key: string | undefined;
}

/** Only those of the step that the pod is held at: one that runs has what it needed, whatever has been deleted since. */
export function brokenReferencesOf(known: Known<Pod>, cluster: Cluster): BrokenReference[] {
  const { namespace = '', spec, statuses = [], summary } = known.object;
  const { containers = [], volumes = [], nodeName } = spec;
  const isMisconfigured = ({ name }: Container): boolean =>
    (statuses.find((one) => one.name === name)?.state?.reason ?? summary?.status)?.endsWith(
      'CreateContainerConfigError',
    ) === true;
  const awaitsVolumes =
    nodeName &&
    lacks(known, 'volumes', cluster) &&
    eventsAbout(cluster.entityOf(known), cluster, 'FailedCreatePodSandBox', 'Pulling').length === 0;
  const references = [
    // Kubernetes adds the volume of the token, and its ConfigMap, by itself.
    ...(awaitsVolumes ? volumes : []).flatMap(({ name, sources = [] }) =>
      name.startsWith('kube-api-access-') ? [] : sources,
    ),
    ...containers
      .filter(isMisconfigured)
      .flatMap(({ env = [], envFrom = [] }) => [...envFrom, ...env.flatMap(({ from }) => from ?? [])]),
  ];
  return references.flatMap((reference): BrokenReference[] => {
    const { kind, name, keys = [], isOptional } = reference;
    if (isOptional) return [];
    if (isAbsent({ kind, namespace, name }, cluster)) return [{ reference, key: undefined }];
    const map = kind === 'ConfigMap' ? cluster.inventory.get(kind, namespace, name)?.object : undefined;
    const key = map && isLive(map) ? keys.find((one) => map.keys?.includes(one) === false) : undefined;
    return key ? [{ reference, key }] : [];
  });
}

export function missingPullSecretOf(pod: Entity, cluster: Cluster): string | undefined {
  const [event] = eventsAbout(pod, cluster, 'FailedToRetrieveImagePullSecret');
  const known = cluster.objectOf(pod);
  const names = (known && specOf(known, cluster).imagePullSecrets) ?? [];
  return (
    /secrets \(([\w.-]+)/.exec(event?.object.message ?? '')?.[1] ??
    names.find((name) => isAbsent({ kind: 'Secret', namespace: pod.namespace, name }, cluster))
  );
}

/** A chart names the Job that makes a Secret after it: `web-tls-create`, for `web-tls`. */
export function makersOf({ namespace, name }: Subject, cluster: Cluster): readonly Entity[] {
  return jobsByStem(cluster).get(`${namespace} ${name}`) ?? [];
}

/** Only a log may tell of a Job, as a workload of unknown kind. */
const jobsByStem = memoise((cluster: Cluster) =>
  group(
    [...cluster.ofKind('Job'), ...cluster.ofKind('Workload')],
    ({ namespace, name }) => `${namespace} ${name.slice(0, name.lastIndexOf('-'))}`,
  ),
);
