// Joins API groups and Helm releases to the installs that their Services reveal.
import { MINUTE_MS, SECOND_MS } from '../../text/time';
import type { Evidence, GroupEvidence, RunEvidence } from './evidence';
import { mergeFamilies } from './install-families';
import { readGroupName, shareWord, distinctiveWords, wordsOf, type Words } from './install-words';
import { findAround } from './nearby';
import { groupServices, newInstall, type Install } from './service-installs';

export type InstallEvidence = Pick<RunEvidence, 'bootstrap' | 'services' | 'groups' | 'releases'>;

/** An install of Services, with what a group is compared against. */
interface Candidate {
  readonly install: Install;
  readonly startMs: number;
  readonly nameWords: Words;
  readonly namespaceWords: Words;
}

interface Group {
  readonly evidence: GroupEvidence;
  readonly timeMs: number;
  readonly domain: string;
  readonly labelWords: Words;
  readonly domainWords: Words;
  home: Install | undefined;
}

const SAME_MOMENT_MS = SECOND_MS;
/** API groups come before their Services, give or take. */
const EARLIEST_SERVICE_MS = -5 * SECOND_MS;
const LATEST_SERVICE_MS = 2 * MINUTE_MS;
const NEW_NAMESPACE_MS = 3 * SECOND_MS;
const OPERATOR_START_MS = MINUTE_MS;
const MIN_RESYNC_DOMAINS = 4;

export function inferInstalls(evidence: InstallEvidence): Install[] {
  const installs = groupServices(evidence.services);
  if (evidence.groups.length > 0) placeGroups(evidence, installs);
  const hasBetterEvidence = installs.length > 0;
  for (const release of evidence.releases) placeRelease(release, installs, hasBetterEvidence);
  return mergeFamilies(installs);
}

function placeGroups(evidence: InstallEvidence, installs: Install[]): void {
  const candidates = installs.map(toCandidate).sort((a, b) => a.startMs - b.startMs);
  const groups = evidence.groups.map(toGroup);
  matchByWords(groups, candidates);

  const named = new Set(groups.map(({ home }) => home));
  const moments = momentsOf(groups, evidence.services);
  for (const moment of moments) {
    for (const group of moment) {
      group.home ??=
        homeOfNearest(group, moment) ??
        registeredBy(group, candidates) ??
        appliedWith(moment, candidates, named);
    }
  }
  for (const moment of moments) {
    const homeless = moment.filter(({ home }) => !home);
    const first = homeless[0];
    if (!first || (!evidence.bootstrap && isResync(homeless))) continue;
    let home = homeOfRelative(first, groups);
    if (!home) installs.push((home = newInstall('', undefined, [])));
    for (const group of homeless) group.home = home;
  }
  for (const group of groups) group.home?.groups.push(group.evidence);
  for (const install of installs) install.name ||= nameAfterGroups(install.groups);
}

function toGroup(evidence: GroupEvidence): Group {
  const { domain, labelWords, domainWords } = readGroupName(evidence.name);
  return { evidence, timeMs: evidence.place.timeMs, domain, labelWords, domainWords, home: undefined };
}

function toCandidate(install: Install): Candidate {
  return {
    install,
    startMs: install.services[0]?.place.timeMs ?? NaN,
    nameWords: distinctiveWords(install.name),
    namespaceWords: distinctiveWords(install.namespace ?? ''),
  };
}

/** A group's own labels count first. Its domain counts unless different installs turn out to share it. */
function matchByWords(groups: readonly Group[], candidates: readonly Candidate[]): void {
  const owners = new Map<string, Install | 'several'>();
  for (const group of groups) {
    const home = (group.home = firstMatch(group, group.labelWords, candidates));
    if (home) owners.set(group.domain, (owners.get(group.domain) ?? home) === home ? home : 'several');
  }
  for (const group of groups) {
    const owner = owners.get(group.domain);
    const home = owner === 'several' ? undefined : firstMatch(group, group.domainWords, candidates);
    if (home && (group.home || !owner || owner === home)) group.home = home;
  }
}

/** An install's name counts before its namespace. */
function firstMatch(
  { evidence, timeMs }: Group,
  words: Words,
  candidates: readonly Candidate[],
): Install | undefined {
  if (words.length === 0) return undefined;
  const earliestMs = evidence.isFromUse ? -Infinity : timeMs + EARLIEST_SERVICE_MS;
  let byNamespace: Install | undefined;
  for (const { install, startMs, nameWords, namespaceWords } of candidates) {
    if (startMs > timeMs + LATEST_SERVICE_MS) break;
    if (startMs < earliestMs) continue;
    if (shareWord(words, nameWords)) return install;
    if (!byNamespace && shareWord(words, namespaceWords)) byNamespace = install;
  }
  return byNamespace;
}

/** Groups that were registered one right after the other, with no Service in between. */
function momentsOf(groups: readonly Group[], services: readonly Evidence[]): Group[][] {
  const moments: Group[][] = [];
  let lastMs = -Infinity;
  let servicesPassed = 0;
  for (const group of groups) {
    const passedBefore = servicesPassed;
    const { ordinal } = group.evidence.place;
    while ((services[servicesPassed]?.place.ordinal ?? Infinity) < ordinal) servicesPassed += 1;
    if (servicesPassed > passedBefore || Math.abs(group.timeMs - lastMs) > SAME_MOMENT_MS)
      moments.push([group]);
    else moments.at(-1)?.push(group);
    lastMs = group.timeMs;
  }
  return moments;
}

/** No install brings the groups of many vendors at once; a resync in the middle of a run does. */
function isResync(groups: readonly Group[]): boolean {
  return new Set(groups.map(({ domain }) => domain)).size >= MIN_RESYNC_DOMAINS;
}

function homeOfNearest(group: Group, moment: readonly Group[]): Install | undefined {
  let nearest: Group | undefined;
  for (const other of moment) {
    if (other.home && (!nearest || distanceMs(other, group) < distanceMs(nearest, group))) nearest = other;
  }
  return nearest?.home;
}

function distanceMs(a: Group, b: Group): number {
  return Math.abs(a.timeMs - b.timeMs);
}

/** An operator or an aggregated API registers its groups once it is running, so after its Service. */
function registeredBy(
  { evidence: { name }, timeMs }: Group,
  candidates: readonly Candidate[],
): Install | undefined {
  const words = distinctiveWords(name);
  return candidates.findLast(({ startMs, nameWords, install }) => {
    if (startMs > timeMs || timeMs - startMs > OPERATOR_START_MS) return false;
    return words.length > 0 ? shareWord(words, nameWords) : wordsOf(install.name)[0] === wordsOf(name)[0];
  })?.install;
}

/** One manifest holds CRDs and then Services, whose names need not resemble each other. */
function appliedWith(
  moment: readonly Group[],
  candidates: readonly Candidate[],
  named: ReadonlySet<Install | undefined>,
): Install | undefined {
  const endMs = moment.at(-1)?.timeMs ?? NaN;
  const next = candidates.find(({ startMs }) => startMs >= endMs);
  if (!next || named.has(next.install)) return undefined;
  const isInNewNamespace =
    candidates.find(({ install }) => install.namespace === next.install.namespace) === next;
  return next.startMs - endMs > (isInNewNamespace ? NEW_NAMESPACE_MS : SAME_MOMENT_MS)
    ? undefined
    : next.install;
}

/** A vendor's groups can take a while to arrive. */
function homeOfRelative(group: Group, groups: readonly Group[]): Install | undefined {
  const isVendorDomain = distinctiveWords(group.domain).length > 0;
  return findAround(groups, groups.indexOf(group), (other) => {
    if (!other.home || distanceMs(group, other) > LATEST_SERVICE_MS) return false;
    const isSibling = isVendorDomain && other.domain === group.domain && other.home.services.length === 0;
    return (
      group.evidence.name.endsWith(`.${other.evidence.name}`) ||
      (isSibling && distanceMs(group, other) <= -EARLIEST_SERVICE_MS)
    );
  })?.home;
}

/** `cilium` for `cilium.io`. The whole name stays where no one word stands out. */
function nameAfterGroups(groups: readonly GroupEvidence[]): string {
  const names = groups.map(({ name }) => name);
  const [first = [], ...others] = names.map(distinctiveWords);
  const [only, another] = first.filter((word) => others.every((words) => words.includes(word)));
  return only !== undefined && another === undefined ? only : (names[0] ?? '');
}

function placeRelease(release: Evidence, installs: Install[], hasBetterEvidence: boolean): void {
  const [namespace, name = ''] = release.name.split('/');
  const words = distinctiveWords(name);
  const isNear = ({ place }: Evidence): boolean =>
    Math.abs(place.timeMs - release.place.timeMs) <= LATEST_SERVICE_MS;
  const home = installs.find(
    (install) =>
      [install.services[0], install.groups[0], install.releases[0]].some((first) => first && isNear(first)) &&
      shareWord(words, distinctiveWords(install.name)),
  );
  if (home?.releases.some((known) => known.name === release.name)) return;
  if (home) home.releases.push(release);
  else if (!hasBetterEvidence) installs.push({ ...newInstall(name, namespace, []), releases: [release] });
}
