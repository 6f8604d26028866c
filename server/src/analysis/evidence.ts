// What one run's records say about things being installed.
import { readAllocation, readApiGroup, readFirstUsedGroup, type MarkerKind } from '../parse/marker';
import type { Entry, Place } from '../scan/entry';
import { memoizedByWording } from '../scan/wording-memo';
import { detach, excerpt } from '../words/log-text';
import { MINUTE_MS, SECOND_MS } from '../words/time';
import { BUDGET } from './budget';

export interface Evidence {
  /** `namespace/name` for a Service or a Helm release; the name of an API group. */
  readonly name: string;
  readonly place: Place;
}

export interface ServiceEvidence extends Evidence {
  readonly addresses: string;
}

export interface GroupEvidence extends Evidence {
  /** Seen in use rather than being registered, so possibly long after its install. */
  readonly isFromUse: boolean;
}

const KUBERNETES_SERVICES = new Set(['default/kubernetes', 'kube-system/kube-dns']);
const KUBERNETES_GROUPS = new Set(
  `admissionregistration apiextensions apiregistration authentication authorization certificates coordination
   discovery events flowcontrol.apiserver internal.apiserver networking node rbac.authorization resource
   scheduling settings storage storagemigration`
    .split(/\s+/)
    .map((name) => `${name}.k8s.io`),
);
const HELM_RELEASE = /\/([a-z0-9-]{1,63})\/(?:secrets\/)?sh\.helm\.release\.v1\.([a-z0-9.-]{1,53})\.v\d+$/;
const CRD_GROUP = /\/customresourcedefinitions\/[a-z0-9-]{1,63}\.([a-z0-9.-]{1,253})/;

/** A restarted API server registers every existing group again, right after it lists the CRDs. */
const REPLAY_MS = 4 * SECOND_MS;
const REPLAY_PAUSE_MS = SECOND_MS;
const RESYNC_JITTER_MS = 1500;
const MAX_GROUP_LENGTH = 253;
const MAX_KNOWN_GROUPS = 4 * BUDGET.evidence;

const apiGroupOf = memoizedByWording((record) =>
  excerpt(readApiGroup(record.undecodedMessage), MAX_GROUP_LENGTH),
);
const allocationOf = memoizedByWording((record) => readAllocation(record.undecodedMessage));

export class RunEvidence {
  readonly services: ServiceEvidence[] = [];
  readonly kubernetesServices: ServiceEvidence[] = [];
  readonly groups = new Map<string, GroupEvidence>();
  readonly releases: Evidence[] = [];
  /** Failed webhook calls, by the Service that they were meant for. */
  readonly calls: Evidence[] = [];
  /** Where a new cluster's first objects are created. */
  bootstrap: Place | undefined;
  omitted = 0;
  private logsRegistrations = false;
  private replayUntilMs = -Infinity;
  /** Groups whose first registration may turn out to have been a periodic resync. */
  private readonly registeredOnce = new Set<string>();

  /** The cluster's known groups outlive a run. */
  constructor(private readonly knownGroups: Set<string>) {}

  /** Returns whether the record is evidence of something new. */
  observe(kind: MarkerKind, record: Entry): boolean {
    switch (kind) {
      case 'api-group':
        return this.registerGroup(apiGroupOf(record), record);
      case 'service':
        return this.allocateService(record);
      case 'first-use':
        // On an older cluster a first use says only that this process is young.
        return (
          !this.logsRegistrations &&
          !!this.bootstrap &&
          this.addGroup(detach(readFirstUsedGroup(record.message)), record, true)
        );
      case 'new-cluster':
        return this.beginCluster(record);
      case 'ready':
      case 'crds-listed':
        if (!this.bootstrap) this.replayUntilMs = record.timeMs + REPLAY_MS;
        return false;
      default:
        return false;
    }
  }

  /** A slow write names what it wrote. */
  observeWrite(path: string, record: Entry): void {
    const release = path.includes('sh.helm.') ? HELM_RELEASE.exec(path) : null;
    if (release)
      this.keep(this.releases, { name: detach(`${release[1]}/${release[2]}`), place: record.place });
    const group = this.bootstrap && !this.logsRegistrations ? CRD_GROUP.exec(path)?.[1] : undefined;
    if (group) this.addGroup(detach(group), record, true);
  }

  observeFailedCall(service: string, place: Place): void {
    if (this.calls.length < BUDGET.evidence) this.calls.push({ name: service, place });
  }

  private beginCluster(record: Entry): boolean {
    if (this.bootstrap) return false;
    this.bootstrap = record.place;
    this.replayUntilMs = -Infinity;
    this.knownGroups.clear();
    return true;
  }

  private allocateService(record: Entry): boolean {
    const allocation = allocationOf(record);
    if (!allocation) return false;
    const name = allocation.service;
    if (name === 'default/kubernetes') this.beginCluster(record);
    const isBootstrap = this.bootstrap && KUBERNETES_SERVICES.has(name);
    const service = { name, addresses: allocation.addresses, place: record.place };
    return this.keep(isBootstrap ? this.kubernetesServices : this.services, service);
  }

  private registerGroup(name: string, record: Entry): boolean {
    const { timeMs } = record;
    this.logsRegistrations = true;
    if (timeMs <= this.replayUntilMs) {
      this.replayUntilMs = Math.max(this.replayUntilMs, timeMs + REPLAY_PAUSE_MS);
      this.remember(name);
      return false;
    }
    if (this.registeredOnce.size > 0) this.dropIfResynced(name, timeMs);
    const isNew = this.addGroup(name, record, false);
    if (isNew && !this.bootstrap) this.registeredOnce.add(name);
    return isNew;
  }

  /** Resyncs repeat on whole minutes, and an install would not fall on their beat. */
  private dropIfResynced(name: string, timeMs: number): void {
    const sinceFirstMs = timeMs - (this.groups.get(name)?.place.timeMs ?? NaN);
    if (!(sinceFirstMs > MINUTE_MS - RESYNC_JITTER_MS) || !this.registeredOnce.delete(name)) return;
    if ((sinceFirstMs + RESYNC_JITTER_MS) % MINUTE_MS < 2 * RESYNC_JITTER_MS) this.groups.delete(name);
  }

  private addGroup(name: string, record: Entry, isFromUse: boolean): boolean {
    if (!this.remember(name)) return false;
    if (this.groups.size >= BUDGET.evidence) return this.leaveOut();
    this.groups.set(name, { name, place: record.place, isFromUse });
    return true;
  }

  /** Returns whether the group is an add-on's that had not been seen. */
  private remember(name: string): boolean {
    if (!name.includes('.') || this.knownGroups.has(name) || KUBERNETES_GROUPS.has(name)) return false;
    if (this.knownGroups.size < MAX_KNOWN_GROUPS) this.knownGroups.add(name);
    return true;
  }

  private keep<Item extends Evidence>(list: Item[], item: Item): boolean {
    if (list.length >= BUDGET.evidence) return this.leaveOut();
    list.push(item);
    return true;
  }

  private leaveOut(): false {
    this.omitted += 1;
    return false;
  }
}
