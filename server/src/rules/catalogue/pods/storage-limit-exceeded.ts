import { greatest, max } from 'd3-array';
import { eventsAbout, isLive, livePodsOf } from '../../../cluster/checks/objects';
import { MINUTE_MS } from '../../../text/time';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { firstFitting, titleOf } from '../../titles';

/** The kubelet's words for a pod's limit, a container's and an emptyDir's. */
const OWN_LIMIT =
  /(?:ephemeral local storage usage exceeds the total limit of containers|exceeded its local ephemeral storage limit|Usage of EmptyDir volume "[^"]+" exceeds the limit) "?([\w.]*\w)/;
/** A replacement that has lasted this long may no longer write as much. */
const LATELY_MS = 10 * MINUTE_MS;

const OWNED = 'namespace: shop, ownerReferences: [{kind: Deployment, name: web}]';
const EVICTED = `{phase: Failed, reason: Evicted, startTime: '2026-03-14T09:00:00Z', message: 'Pod ephemeral local storage usage exceeds the total limit of containers 1Gi.'}`;

export const storageLimitExceeded: Rule = {
  id: 'storage-limit-exceeded',
  title: "A workload's pods keep passing their storage limit",
  meaning:
    'The kubelet has evicted several of its pods for their ephemeral-storage limit or the sizeLimit of an emptyDir, the last of them lately. Each replacement has the same limit.',
  nextStep: 'Raise the limit, or make the program write less to its logs and files.',
  severity: 'error',
  breaks: ['running', 'readiness'],
  sample: `kind: List
items:
  - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}, status: {replicas: 1}}
  - {kind: Pod, metadata: {name: web-a, ${OWNED}}, status: ${EVICTED}}
  - {kind: Pod, metadata: {name: web-b, ${OWNED}}, status: ${EVICTED}}`,
  check: checking('Deployment', (known, cluster): Found | undefined => {
    const entity = cluster.entityOf(known);
    const evictions = cluster.podsOf(entity).flatMap((one) => {
      const pod = cluster.objectOf(one, 'Pod');
      const limit = OWN_LIMIT.exec(pod?.object.message ?? '')?.[1];
      if (!pod || !limit) return [];
      const atMs = max([
        eventsAbout(one, cluster, 'Evicted')[0]?.object.lastMs ?? NaN,
        pod.object.startedMs ?? NaN,
      ]);
      return { pod, limit, atMs: atMs ?? NaN };
    });
    const last = greatest(evictions, ({ atMs }) => atMs);
    const isRecent = !!last && (cluster.inventory.collectedMs ?? NaN) - last.atMs < LATELY_MS;
    if (!isRecent || evictions.length < 2 || !isLive(known.object)) return undefined;
    const [replacement = last.pod] = livePodsOf(entity, cluster);
    const lead = `${titleOf(entity)} keeps being evicted`;
    return {
      title: firstFitting(
        `${lead}: ${evictions.length} pods passed their ephemeral storage limit of ${last.limit}`,
        lead,
      ),
      reason: last.pod.object.message,
      victim: cluster.entityOf(replacement),
      place: last.pod.place,
      advice: {
        text: storageLimitExceeded.nextStep,
        command: command`kubectl describe deployment ${entity}`,
      },
    };
  }),
};
