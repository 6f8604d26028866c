// Which of a run's cluster changes are signs of an install, and which only repeat what was there.
import type { ClusterChange } from '../../facts/cluster-changes';
import type { FactRow, Place } from '../../store/table';
import { MINUTE_MS, SECOND_MS } from '../../text/time';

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

export interface RunEvidence {
  /** Where a new cluster's first objects are created. */
  readonly bootstrap: Place | undefined;
  readonly kubernetesServices: readonly ServiceEvidence[];
  readonly services: readonly ServiceEvidence[];
  readonly groups: readonly GroupEvidence[];
  readonly releases: readonly Evidence[];
  /** Further registrations and first uses of a new group, too soon after it to be a resync. */
  readonly mentions: readonly Evidence[];
  /** The ordinals of the records that add something to the cluster, and of all that register an API group. */
  readonly additions: readonly number[];
  readonly registrations: readonly number[];
  /** What the same API server's next run starts with. */
  readonly knownGroups: ReadonlySet<string>;
  readonly omitted: number;
}

/** Past this, what a run logs is no longer put down to the last install. */
export const MAX_INSTALL_WAIT_MS = 15 * MINUTE_MS;
/** Of each kind in one run. Inferring installs compares them with each other. */
export const MAX_EVIDENCE = 5000;

const KUBERNETES_SERVICES = new Set(['default/kubernetes', 'kube-system/kube-dns']);
/** A restarted API server registers every existing group again, right after it lists the CRDs. */
const REPLAY_MS = 4 * SECOND_MS;
const REPLAY_PAUSE_MS = SECOND_MS;
const RESYNC_JITTER_MS = 1500;

export function gatherEvidence(
  changes: Iterable<FactRow<ClusterChange>>,
  knownBefore: ReadonlySet<string> = new Set(),
): RunEvidence {
  const gatherer = new Gatherer(knownBefore);
  const additions: number[] = [];
  for (const { fact, place } of changes) if (gatherer.add(fact, place)) additions.push(place.ordinal);
  const { bootstrap, kubernetesServices, services, releases, registrations, knownGroups, omitted } = gatherer;
  const groups = [...gatherer.groups.values()];
  return {
    bootstrap,
    kubernetesServices,
    services,
    groups,
    releases,
    mentions: gatherer.mentions,
    additions,
    registrations,
    knownGroups,
    omitted,
  };
}

class Gatherer {
  bootstrap: Place | undefined;
  readonly kubernetesServices: ServiceEvidence[] = [];
  readonly services: ServiceEvidence[] = [];
  readonly groups = new Map<string, GroupEvidence>();
  readonly releases: Evidence[] = [];
  readonly mentions: Evidence[] = [];
  readonly registrations: number[] = [];
  readonly knownGroups: Set<string>;
  omitted = 0;
  private replayUntilMs = -Infinity;
  /** Groups whose first registration may turn out to have been a periodic resync. */
  private readonly registeredOnce = new Set<string>();

  constructor(knownBefore: ReadonlySet<string>) {
    this.knownGroups = new Set(knownBefore);
  }

  /** Returns whether the change begins a wait for an install. */
  add(change: ClusterChange, place: Place): boolean {
    switch (change.kind) {
      case 'group-registered':
        this.noteMention(change.group, place);
        return this.registerGroup(change.group, place);
      case 'group-used':
        this.noteMention(change.group, place);
        // On an older cluster a first use says only that this process is young.
        return (
          this.registrations.length === 0 && !!this.bootstrap && this.addGroup(change.group, place, true)
        );
      case 'service': {
        const { name, addresses } = change;
        if (name === 'default/kubernetes') this.beginCluster(place);
        const isBootstrap = this.bootstrap && KUBERNETES_SERVICES.has(name);
        return this.keep(isBootstrap ? this.kubernetesServices : this.services, { name, addresses, place });
      }
      case 'helm-release':
        this.keep(this.releases, { name: change.name, place });
        return false;
      case 'new-cluster':
        return this.beginCluster(place);
      case 'serving':
        if (!this.bootstrap) this.replayUntilMs = place.timeMs + REPLAY_MS;
        return false;
    }
  }

  private noteMention(name: string, place: Place): void {
    const sinceFirstMs = place.timeMs - (this.groups.get(name)?.place.timeMs ?? NaN);
    if (sinceFirstMs < MINUTE_MS - RESYNC_JITTER_MS && this.mentions.length < MAX_EVIDENCE)
      this.mentions.push({ name, place });
  }

  private beginCluster(place: Place): boolean {
    if (this.bootstrap) return false;
    this.bootstrap = place;
    this.replayUntilMs = -Infinity;
    this.knownGroups.clear();
    return true;
  }

  private registerGroup(name: string, place: Place): boolean {
    const { timeMs } = place;
    this.registrations.push(place.ordinal);
    if (timeMs <= this.replayUntilMs) {
      this.replayUntilMs = Math.max(this.replayUntilMs, timeMs + REPLAY_PAUSE_MS);
      this.knownGroups.add(name);
      return false;
    }
    this.dropIfResynced(name, timeMs);
    const isNew = this.addGroup(name, place, false);
    if (isNew && !this.bootstrap) this.registeredOnce.add(name);
    return isNew;
  }

  /** Resyncs repeat on whole minutes, and an install would not fall on their beat. */
  private dropIfResynced(name: string, timeMs: number): void {
    const sinceFirstMs = timeMs - (this.groups.get(name)?.place.timeMs ?? NaN);
    if (!(sinceFirstMs > MINUTE_MS - RESYNC_JITTER_MS) || !this.registeredOnce.delete(name)) return;
    if ((sinceFirstMs + RESYNC_JITTER_MS) % MINUTE_MS < 2 * RESYNC_JITTER_MS) this.groups.delete(name);
  }

  private addGroup(name: string, place: Place, isFromUse: boolean): boolean {
    if (name === '' || this.knownGroups.has(name)) return false;
    this.knownGroups.add(name);
    if (!this.hasRoom(this.groups.size)) return false;
    this.groups.set(name, { name, place, isFromUse });
    return true;
  }

  private keep<Item extends Evidence>(list: Item[], item: Item): boolean {
    return this.hasRoom(list.length) && list.push(item) > 0;
  }

  private hasRoom(count: number): boolean {
    if (count >= MAX_EVIDENCE) this.omitted += 1;
    return count < MAX_EVIDENCE;
  }
}
