// The pods and Jobs that an install can wait for, each from its creation until it was ready or complete.
import { greatest, group, min } from 'd3-array';
import type { Job } from '../../objects/kinds/job';
import type { Pod } from '../../objects/kinds/pod';
import type { Common } from '../../objects/parts/common';
import type { Place } from '../../store/table';
import type { Inventory, Known } from '../inventory/inventory';
import type { Interval, Part } from './timed-phase';
import { doneMsOf, waitsOf } from './pod-start';

/** `endMs` is Infinity if it was still waiting when the objects were collected. */
export interface Launch extends Interval {
  readonly kind: 'Pod' | 'Job';
  readonly namespace: string;
  readonly name: string;
  /** Of the Helm release that its labels name. */
  readonly release: string | undefined;
  readonly labels: Readonly<Record<string, string>>;
  readonly place: Place;
  /** Those of a Job are its last pod's. */
  readonly waits: () => Part[];
}

/** Helm's convention, its earlier one, and OpenStack-Helm's. */
const RELEASE_LABELS = ['app.kubernetes.io/instance', 'release', 'release_group'];
/** A CronJob names its Jobs after the minute for which they were due. */
const SCHEDULED_JOB = /-\d{8}$/;

/** `originMs` is the time since the epoch at which the bundle's axis begins. */
export function findLaunches(inventory: Inventory, originMs: number): Launch[] {
  const events = group(
    inventory.events.map(({ object }) => object).filter(({ about }) => about.kind === 'Pod'),
    ({ about, namespace }) => `${about.namespace ?? namespace}/${about.name}`,
  );
  const launchOf = (
    known: Known<Pod | Job>,
    name: string,
    startMs: number | undefined,
    endMs: number | undefined,
    pod: Pod | undefined,
    kind: Launch['kind'],
  ): Launch[] => {
    if (startMs === undefined || endMs === undefined || endMs < startMs) return [];
    const { namespace = '', labels: own } = known.object;
    const labels = { ...own, ...pod?.labels };
    const waits = (): Part[] =>
      (pod
        ? waitsOf(pod, events.get(`${namespace}/${pod.name}`) ?? [], {
            startMs: pod.createdMs ?? startMs,
            endMs,
          })
        : []
      ).map((wait) => ({
        kind: wait.kind,
        about: `${namespace}/${name}`,
        startMs: wait.startMs - originMs,
        endMs: wait.endMs - originMs,
      }));
    const release = RELEASE_LABELS.map((key) => labels[key]).find(Boolean);
    return [
      {
        kind,
        namespace,
        name,
        release,
        labels,
        place: known.place,
        startMs: startMs - originMs,
        endMs: endMs - originMs,
        waits,
      },
    ];
  };

  const pods = inventory
    .all('Pod')
    .filter(({ object }) => object.createdMs !== undefined && !ownerOf(object, 'Node'));
  const byJob = group(
    pods,
    ({ object }) => ownerOf(object, 'Job') && `${object.namespace}/${ownerOf(object, 'Job')}`,
  );
  const jobs = new Map(
    inventory.all('Job').map((job) => [`${job.object.namespace}/${job.object.name}`, job]),
  );
  const ofJob = (key: string): Launch[] => {
    const [job, own] = [jobs.get(key), byJob.get(key) ?? []];
    const last = greatest(own, ({ object }) => object.createdMs);
    const known = job ?? last;
    if (!known || SCHEDULED_JOB.test(key)) return [];
    const startMs = job?.object.createdMs ?? min(own, ({ object }) => object.createdMs);
    const endMs =
      job?.object.completedMs ??
      (last && endOfJobPod(last.object)) ??
      (job?.object.succeeded ? undefined : Infinity);
    return launchOf(known, key.slice(key.indexOf('/') + 1), startMs, endMs, last?.object, 'Job');
  };
  return [
    ...(byJob.get(undefined) ?? []).flatMap((pod) =>
      launchOf(pod, pod.object.name, pod.object.createdMs, doneMsOf(pod.object), pod.object, 'Pod'),
    ),
    ...[...new Set([...jobs.keys(), ...byJob.keys()])].flatMap((key) => (key ? ofJob(key) : [])),
  ].sort((a, b) => a.startMs - b.startMs);
}

/** A Job's pod is ready while it runs, which is not what an install waits for. */
function endOfJobPod(pod: Pod): number | undefined {
  const hasEnded = pod.phase === 'Succeeded' || pod.phase === 'Failed';
  return hasEnded ? doneMsOf({ ...pod, phase: 'Succeeded' }) : undefined;
}

function ownerOf({ owners }: Common<string>, kind: string): string | undefined {
  return owners?.find((owner) => owner.kind === kind)?.name;
}
