// Counts admission webhook calls, and links each incident to the creation of its Service.
import { greatest, group, sum } from 'd3-array';
import type { ClusterChange } from '../facts/cluster-changes';
import type { WebhookCause, WebhookMessage } from '../facts/syntax/webhook';
import { fitted } from '../store/fitted';
import { countWhile, type FactRow, type Place } from '../store/table';

export interface CauseTally {
  readonly cause: WebhookCause;
  readonly first: Place;
  readonly detail: string;
  readonly calls: number;
}

/** One webhook's calls that failed, or were denied, in one way and at one time. */
export interface Incident {
  readonly name: string;
  readonly outcome: WebhookMessage['outcome'];
  readonly calls: number;
  readonly lastCall: Place;
  /** In the order of their first appearance. */
  readonly causes: readonly CauseTally[];
  readonly service: string | undefined;
  readonly serviceCreated: Place | undefined;
}

export interface WebhookTotals {
  readonly name: string;
  readonly failedOpen: number;
  readonly failedClosed: number;
  readonly denied: number;
  readonly causes: readonly WebhookCause[];
}

/** Where each Service is created, in file order, from the changes of some runs. */
export function serviceCreations(ofRuns: readonly Iterable<FactRow<ClusterChange>>[]): Map<string, Place[]> {
  const creations = new Map<string, Place[]>();
  for (const changes of ofRuns) {
    for (const { fact, place } of changes) {
      if (fact.kind !== 'service') continue;
      const places = creations.get(fact.name) ?? [];
      places.push(place);
      creations.set(fact.name, places);
    }
  }
  for (const places of creations.values()) places.sort((a, b) => a.ordinal - b.ordinal);
  return creations;
}

export function incidentOf(
  messages: readonly FactRow<WebhookMessage>[],
  creations: ReadonlyMap<string, readonly Place[]>,
): Incident | undefined {
  const calls = withoutEchoes(messages);
  const last = calls.at(-1);
  if (!last) return undefined;
  const causes: { -readonly [Key in keyof CauseTally]: CauseTally[Key] }[] = [];
  for (const {
    place,
    fact: { cause, detail },
  } of calls) {
    const tally = causes.find((known) => known.cause === cause);
    if (tally) tally.calls += 1;
    else causes.push({ cause, first: place, detail, calls: 1 });
  }
  const naming = messages.find(({ fact }) => fact.service);
  const service = naming?.fact.service;
  const serviceCreated = naming && service ? creationFor(naming, creations.get(service) ?? []) : undefined;
  const { name, outcome } = last.fact;
  return {
    name,
    outcome,
    calls: calls.length,
    lastCall: last.place,
    causes: fitted(causes),
    service,
    serviceCreated,
  };
}

/** What several API servers, or several runs of one, saw of one incident. They come in file order. */
export function joinIncidents(incidents: readonly Incident[]): Incident | undefined {
  const [first] = incidents;
  if (!first || incidents.length === 1) return first;
  const tallies = group(
    incidents.flatMap(({ causes }) => causes),
    ({ cause }) => cause,
  );
  const { service, serviceCreated } = incidents.find((incident) => incident.service) ?? first;
  return {
    ...first,
    calls: sum(incidents, ({ calls }) => calls),
    lastCall: greatest(incidents, ({ lastCall }) => lastCall.ordinal)?.lastCall ?? first.lastCall,
    causes: [...tallies.values()].flatMap((own) =>
      own.slice(0, 1).map((tally) => ({ ...tally, calls: sum(own, ({ calls }) => calls) })),
    ),
    service,
    serviceCreated,
  };
}

/** In the order of each webhook's first call. */
export function totalByWebhook(incidents: readonly Incident[]): WebhookTotals[] {
  const tallies = incidents
    .flatMap(({ name, outcome, causes }) => causes.map((tally) => ({ name, outcome, tally })))
    .sort((a, b) => a.tally.first.ordinal - b.tally.first.ordinal);
  return [...group(tallies, ({ name }) => name)].map(([name, own]) => {
    const count = (wanted: Incident['outcome']): number =>
      sum(own, ({ outcome, tally }) => (outcome === wanted ? tally.calls : 0));
    const causes = own.filter(({ outcome }) => outcome !== 'denied').map(({ tally }) => tally.cause);
    return {
      name,
      failedOpen: count('failed-open'),
      failedClosed: count('failed-closed'),
      denied: count('denied'),
      causes: [...new Set(causes)],
    };
  });
}

/** An echo without its warning is still a call: the log may hold only errors, or begin between the two. */
function withoutEchoes(messages: readonly FactRow<WebhookMessage>[]): FactRow<WebhookMessage>[] {
  // Negative where echoes came first.
  const echoesDue = new Map<WebhookCause, number>();
  return messages.filter(({ fact: { cause, isEcho } }) => {
    const [due, step] = [echoesDue.get(cause) ?? 0, isEcho ? -1 : 1];
    echoesDue.set(cause, due + step);
    return due * step >= 0;
  });
}

/** A Service that a call did not find is created after it. */
function creationFor(
  { fact, place }: FactRow<WebhookMessage>,
  creations: readonly Place[],
): Place | undefined {
  const later = countWhile(creations.length, (index) => (creations[index]?.ordinal ?? 0) < place.ordinal);
  return creations[fact.cause === 'service-not-found' ? later : later - 1];
}
