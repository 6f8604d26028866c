// Joins API groups and Helm releases to the installs that their Services reveal.
import { MINUTE_MS, SECOND_MS } from '../words/time';
import type { Evidence, GroupEvidence, RunEvidence } from './evidence';
import { mergeFamilies } from './install-families';
import { shareWord, tellingWords, wordsOf } from './install-words';
import { groupServices, type Install } from './service-installs';

/** An install of Services, with what a group is compared against. */
interface Candidate {
  readonly install: Install;
  readonly startMs: number;
  readonly nameWords: readonly string[];
  readonly namespaceWords: readonly string[];
}

const SAME_MOMENT_MS = SECOND_MS;
/** API groups come before their Services, give or take. */
const EARLIEST_SERVICE_MS = -5 * SECOND_MS;
const LATEST_SERVICE_MS = 2 * MINUTE_MS;
const NEW_NAMESPACE_MS = 3 * SECOND_MS;
const OPERATOR_START_MS = MINUTE_MS;
const MIN_RESYNC_DOMAINS = 4;
const NEIGHBOURS = 32;

export function inferInstalls(evidence: RunEvidence): Install[] {
  const installs = groupServices(evidence.services);
  const candidates = installs.map(toCandidate).sort((a, b) => a.startMs - b.startMs);
  const groups = [...evidence.groups.values()];
  const homes = matchByWords(groups, candidates);

  const named = new Set(homes.values());
  const moments = momentsOf(groups, evidence.services);
  for (const moment of moments) {
    for (const group of moment.filter((other) => !homes.has(other))) {
      const home =
        homeOfNearest(group, moment, homes) ??
        registeredBy(group, candidates) ??
        appliedWith(moment, candidates, named);
      if (home) homes.set(group, home);
    }
  }
  for (const moment of moments) {
    const homeless = moment.filter((group) => !homes.has(group));
    const [first] = homeless;
    if (!first || (!evidence.bootstrap && isResync(homeless))) continue;
    let home = homeOfRelative(first, groups, homes);
    if (!home) installs.push((home = emptyInstall('', undefined)));
    for (const group of homeless) homes.set(group, home);
  }
  for (const group of groups) homes.get(group)?.groups.push(group);
  for (const install of installs) install.name ||= nameAfterGroups(install.groups);

  const hasBetterEvidence = installs.length > 0;
  for (const release of evidence.releases) placeRelease(release, installs, hasBetterEvidence);
  return mergeFamilies(installs);
}

function emptyInstall(name: string, namespace: string | undefined): Install {
  return { name, namespace, services: [], groups: [], releases: [] };
}

function toCandidate(install: Install): Candidate {
  return {
    install,
    startMs: install.services[0]?.place.timeMs ?? NaN,
    nameWords: tellingWords(install.name),
    namespaceWords: tellingWords(install.namespace ?? ''),
  };
}

type Homes = Map<GroupEvidence, Install>;

/** A group's own labels count first. Its domain counts unless different installs turn out to share it. */
function matchByWords(groups: readonly GroupEvidence[], candidates: readonly Candidate[]): Homes {
  const homes: Homes = new Map();
  const ownersOfDomain = new Map<string, Set<Install>>();
  for (const group of groups) {
    const domain = domainOf(group.name);
    const home = firstMatch(group, tellingWords(group.name.slice(0, -domain.length)), candidates);
    if (!home) continue;
    homes.set(group, home);
    ownersOfDomain.set(domain, (ownersOfDomain.get(domain) ?? new Set<Install>()).add(home));
  }
  for (const group of groups) {
    const domain = domainOf(group.name);
    const owners = ownersOfDomain.get(domain) ?? new Set();
    const home =
      owners.size > 1
        ? undefined
        : firstMatch(group, tellingWords(domain.replace(/\.[^.]*$/, '')), candidates);
    if (home && (homes.has(group) || owners.size === 0 || owners.has(home))) homes.set(group, home);
  }
  return homes;
}

function firstMatch(
  group: GroupEvidence,
  words: string[],
  candidates: readonly Candidate[],
): Install | undefined {
  if (words.length === 0) return undefined;
  const { timeMs } = group.place;
  const earliestMs = group.isFromUse ? -Infinity : timeMs + EARLIEST_SERVICE_MS;
  const near = candidates.filter(
    ({ startMs }) => startMs >= earliestMs && startMs <= timeMs + LATEST_SERVICE_MS,
  );
  const match =
    near.find(({ nameWords }) => shareWord(words, nameWords)) ??
    near.find(({ namespaceWords }) => shareWord(words, namespaceWords));
  return match?.install;
}

function domainOf(group: string): string {
  let start = 0;
  for (let dot = group.indexOf('.'); group.includes('.', dot + 1); dot = group.indexOf('.', start))
    start = dot + 1;
  return group.slice(start);
}

/** Groups that were registered one right after the other, with no Service in between. */
function momentsOf(groups: readonly GroupEvidence[], services: readonly Evidence[]): GroupEvidence[][] {
  const moments: GroupEvidence[][] = [];
  let lastMs = -Infinity;
  let servicesPassed = 0;
  for (const group of groups) {
    const passedBefore = servicesPassed;
    while ((services[servicesPassed]?.place.ordinal ?? Infinity) < group.place.ordinal) servicesPassed += 1;
    if (servicesPassed > passedBefore || Math.abs(group.place.timeMs - lastMs) > SAME_MOMENT_MS)
      moments.push([]);
    moments.at(-1)?.push(group);
    lastMs = group.place.timeMs;
  }
  return moments;
}

/** No install brings the groups of many vendors at once; a resync in the middle of a run does. */
function isResync(groups: readonly GroupEvidence[]): boolean {
  return new Set(groups.map(({ name }) => domainOf(name))).size >= MIN_RESYNC_DOMAINS;
}

function homeOfNearest(
  group: GroupEvidence,
  moment: readonly GroupEvidence[],
  homes: Homes,
): Install | undefined {
  const distance = ({ place }: GroupEvidence): number => Math.abs(place.timeMs - group.place.timeMs);
  const [nearest] = moment.filter((other) => homes.has(other)).sort((a, b) => distance(a) - distance(b));
  return nearest && homes.get(nearest);
}

/** An operator or an aggregated API registers its groups once it is running, so after its Service. */
function registeredBy({ name, place }: GroupEvidence, candidates: readonly Candidate[]): Install | undefined {
  const words = tellingWords(name);
  return candidates.findLast(({ startMs, nameWords, install }) => {
    if (startMs > place.timeMs || place.timeMs - startMs > OPERATOR_START_MS) return false;
    return words.length > 0 ? shareWord(words, nameWords) : wordsOf(install.name)[0] === wordsOf(name)[0];
  })?.install;
}

/** One manifest holds CRDs and then Services, whose names need not resemble each other. */
function appliedWith(
  moment: readonly GroupEvidence[],
  candidates: readonly Candidate[],
  named: ReadonlySet<Install>,
): Install | undefined {
  const endMs = moment.at(-1)?.place.timeMs ?? NaN;
  const next = candidates.find(({ startMs }) => startMs >= endMs);
  const isInNewNamespace =
    candidates.find(({ install }) => install.namespace === next?.install.namespace) === next;
  if (!next || next.startMs - endMs > (isInNewNamespace ? NEW_NAMESPACE_MS : SAME_MOMENT_MS))
    return undefined;
  return named.has(next.install) ? undefined : next.install;
}

/** A vendor's groups can take a while to arrive. */
function homeOfRelative(
  group: GroupEvidence,
  groups: readonly GroupEvidence[],
  homes: Homes,
): Install | undefined {
  const domain = domainOf(group.name);
  const isVendorDomain = tellingWords(domain).length > 0;
  const index = groups.indexOf(group);
  const relative = groups.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS).find((other) => {
    const home = homes.get(other);
    if (!home || Math.abs(group.place.timeMs - other.place.timeMs) > LATEST_SERVICE_MS) return false;
    const isSibling = isVendorDomain && domainOf(other.name) === domain && home.services.length === 0;
    return (
      group.name.endsWith(`.${other.name}`) ||
      (isSibling && Math.abs(group.place.timeMs - other.place.timeMs) <= -EARLIEST_SERVICE_MS)
    );
  });
  return relative && homes.get(relative);
}

/** `cilium` for `cilium.io`. The whole name stays where no one word stands out. */
function nameAfterGroups(groups: readonly GroupEvidence[]): string {
  const names = groups.map(({ name }) => name);
  const [first = [], ...others] = names.map(tellingWords);
  const [only, another] = first.filter((word) => others.every((words) => words.includes(word)));
  return only !== undefined && another === undefined ? only : (names[0] ?? '');
}

function placeRelease(release: Evidence, installs: Install[], hasBetterEvidence: boolean): void {
  const [namespace, name = ''] = release.name.split('/');
  const words = tellingWords(name);
  const isNear = ({ place }: Evidence): boolean =>
    Math.abs(place.timeMs - release.place.timeMs) <= LATEST_SERVICE_MS;
  const home = installs.find(
    (install) =>
      [install.services[0], install.groups[0], install.releases[0]].some((first) => first && isNear(first)) &&
      shareWord(words, tellingWords(install.name)),
  );
  if (home?.releases.some((known) => known.name === release.name)) return;
  if (home) home.releases.push(release);
  else if (!hasBetterEvidence) installs.push({ ...emptyInstall(name, namespace), releases: [release] });
}
