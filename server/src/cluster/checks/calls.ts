// Who calls what: by the addresses in each pod's environment, and by the calls that its log says have failed.
import type { ProgramOutput, Repeated } from '../../analysis/output/program-output';
import type { Complaint } from '../../facts/complaints/complaint';
import { isUnanswered } from '../../facts/complaints/failure';
import type { Subject } from '../../facts/subject';
import type { Pod } from '../../objects/kinds/pod';
import { memoise } from '../../store/memoise';
import type { Place } from '../../store/table';
import { MINUTE_MS } from '../../text/time';
import type { Cluster } from '../cluster';
import type { Entity } from '../entity';
import type { Known } from '../inventory/inventory';
import { isMeshProxy } from '../kubernetes/network/ports';
import { addressesIn, type CalledAddress } from '../kubernetes/network/variables';
import { MultiMap } from '../multi-map';
import { hasEnded, isLive } from './objects';

export interface Call extends CalledAddress {
  readonly pod: Known<Pod>;
  readonly container: string;
  /** What the address stands for, which need not exist. */
  readonly callee: Entity | undefined;
}

export interface FailedCall {
  /** A pod, or a process that has none. */
  readonly caller: Entity;
  readonly complaint: Complaint;
  readonly count: number;
  /** Of its last record. */
  readonly place: Place;
}

const FAILED_RPC = /code = (?:Unavailable|Canceled|Unimplemented)|\b(?:UNAVAILABLE|UNIMPLEMENTED)\b/;
/** A program that has logged for this long without a complaint has got over it. */
const QUIET_MS = 2 * MINUTE_MS;

export function callsOf(pod: Known<Pod>, cluster: Cluster): Call[] {
  const { object } = pod;
  if (!isLive(object) || hasEnded(object)) return [];
  return (object.spec.containers ?? [])
    .filter((container) => !isMeshProxy(container))
    .flatMap(({ name: container, env = [] }) =>
      addressesIn(env).map((address) => {
        const [callee] = cluster.behind({ type: 'address', host: address.host }, object.namespace);
        return { ...address, pod, container, callee };
      }),
    );
}

export function callsTo(callee: Entity, cluster: Cluster): readonly Call[] {
  return callIndex(cluster).get(callee);
}

/** Also what only a call tells of, and is an entity once the calls have been read. */
export function calleeNamed(subject: Subject, cluster: Cluster): Entity | undefined {
  callIndex(cluster);
  failureIndex(cluster);
  return cluster.find(subject);
}

/** With `port`, only those that name this port or none. */
export function failedCallsTo(callee: Entity, cluster: Cluster, port?: number): readonly FailedCall[] {
  const all = failureIndex(cluster).byCallee.get(callee);
  const namesPort = ({ complaint: { targets } }: FailedCall): boolean =>
    targets.some((target) => target.type !== 'address' || (target.port ?? port) === port);
  return port === undefined ? all : all.filter(namesPort);
}

export function failedCallsBy(pod: Entity, cluster: Cluster): readonly FailedCall[] {
  return failureIndex(cluster).byCaller.get(pod);
}

/** By the host as it was written. One program often passes on the error of another, so any in the namespace counts. */
export function failedCallsNaming(
  host: string,
  namespace: string | undefined,
  cluster: Cluster,
): readonly FailedCall[] {
  return failureIndex(cluster).byHost.get(`${namespace} ${host}`);
}

/** Those that do not say whom they called, as many gRPC clients' do not. */
export function namelessFailuresBy(pod: Entity, cluster: Cluster): FailedCall[] {
  return failedCallsBy(pod, cluster).filter(({ complaint }) => complaint.targets.length === 0);
}

export function namelessFailuresOfCallers(callee: Entity, cluster: Cluster): readonly FailedCall[] {
  return namelessIndex(cluster).get(callee);
}

const namelessIndex = memoise((cluster: Cluster) => {
  const index = new MultiMap<Entity | undefined, FailedCall>();
  for (const pod of cluster.inventory.all('Pod')) {
    const [failure] = namelessFailuresBy(cluster.entityOf(pod), cluster);
    if (failure) for (const { callee } of callsOf(pod, cluster)) index.add(callee, failure);
  }
  return index;
});

const callIndex = memoise((cluster: Cluster) => {
  const index = new MultiMap<Entity | undefined, Call>();
  for (const pod of cluster.inventory.all('Pod'))
    for (const call of callsOf(pod, cluster)) index.add(call.callee, call);
  return index;
});

const failureIndex = memoise((cluster: Cluster) => {
  const byCallee = new MultiMap<Entity, FailedCall>();
  const byCaller = new MultiMap<Entity, FailedCall>();
  const byHost = new MultiMap<string, FailedCall>();
  for (const writer of [...cluster.ofKind('Container'), ...cluster.ofKind('Process')]) {
    const outputs = cluster.outputsOf(writer);
    // The latest attempt of a container that keeps crashing may not have come to its call yet.
    const telling = outputs.findLast(({ repeated }) =>
      repeated.some(({ complaint }) => isFailedCall(complaint)),
    );
    const output = cluster.healthOf(writer) === 'unwell' ? telling : outputs.at(-1);
    if (!output || cluster.isGone(writer)) continue;
    const caller = cluster.podOf(writer);
    for (const repeated of output.repeated) {
      const { complaint, count, lastOrdinal } = repeated;
      if (!isFailedCall(complaint) || isOver(repeated, output, cluster)) continue;
      const failed = { caller, complaint, count, place: cluster.placeAt(lastOrdinal) };
      const { targets } = complaint;
      const hosts = targets.flatMap((target) => (target.type === 'address' ? target.host : []));
      byCaller.add(caller, failed);
      for (const host of hosts) byHost.add(`${caller.namespace} ${host}`, failed);
      for (const callee of new Set(targets.flatMap((target) => cluster.behind(target, caller.namespace))))
        byCallee.add(callee, failed);
    }
  }
  return { byCallee, byCaller, byHost };
});

/** A gRPC client waits for a connection in silence, until whoever called it gives up. */
function isFailedCall({ failure, text, reason }: Complaint): boolean {
  return isUnanswered(failure) || (!failure && FAILED_RPC.test(`${text} ${reason}`));
}

function isOver({ lastOrdinal }: Repeated, { lastLine }: ProgramOutput, cluster: Cluster): boolean {
  return cluster.placeAt(lastLine.ordinal).timeMs - cluster.placeAt(lastOrdinal).timeMs > QUIET_MS;
}
