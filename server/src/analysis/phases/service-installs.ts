// Which Services were created by the same install.
import { MINUTE_MS, SECOND_MS } from '../../text/time';
import type { Evidence, GroupEvidence, ServiceEvidence } from './evidence';
import {
  commonPrefix,
  couldNameProduct,
  readServiceName,
  shareWord,
  distinctiveWords,
  withoutGenericEnding,
  wordsOf,
  type Words,
} from './install-words';
import { findAround, findRecent, NEIGHBOURS } from './nearby';

export interface Install {
  name: string;
  readonly namespace: string | undefined;
  readonly services: ServiceEvidence[];
  readonly groups: GroupEvidence[];
  readonly releases: Evidence[];
}

interface Service {
  readonly evidence: ServiceEvidence;
  readonly timeMs: number;
  readonly words: Words;
  /** The product that this one was made for, as `rabbitmq-nova` is for `nova`. */
  owner: string | undefined;
}

const SAME_APPLY_MS = SECOND_MS;
/** Services that follow each other this closely come from one manifest, whatever they are called. */
const SAME_MANIFEST_MS = 120;
const SAME_INSTALL_MS = 3 * MINUTE_MS;
const MAX_OWNER_WAIT_MS = 10 * MINUTE_MS;
const SHARED_NAMESPACES = new Set(['default', 'kube-system']);

export function groupServices(evidence: readonly ServiceEvidence[]): Install[] {
  const byNamespace = new Map<string, Service[]>();
  for (const service of evidence) {
    const { namespace, words } = readServiceName(service.name);
    const member = { evidence: service, timeMs: service.place.timeMs, words, owner: undefined };
    const known = byNamespace.get(namespace);
    if (known) known.push(member);
    else byNamespace.set(namespace, [member]);
  }
  const installs: Install[] = [];
  byNamespace.forEach((services, namespace) => {
    for (const members of groupWithin(namespace, services)) {
      const evidenceOfMembers = members.map((member) => member.evidence);
      installs.push(newInstall(nameOf(members, namespace), namespace, evidenceOfMembers));
    }
  });
  return installs;
}

export function newInstall(
  name: string,
  namespace: string | undefined,
  services: ServiceEvidence[],
): Install {
  return { name, namespace, services, groups: [], releases: [] };
}

function groupWithin(namespace: string, services: Service[]): Service[][] {
  if (isOneApply(namespace, services)) return [services];
  assignOwners(services);
  const holdsOneProduct = hasOneLead(services);
  const namespaceWords = wordsOf(namespace);
  const installs: Service[][] = [];
  let latest: Service[] | undefined;
  const byOwner = new Map<string, Service[]>();

  for (const service of services) {
    const lead = leadOf(service);
    const isOwnNamespace = holdsOneProduct || namespaceWords.includes(lead);
    let install =
      byOwner.get(lead) ??
      findRecent(installs, (members) => continues(members, service, isOwnNamespace)) ??
      (latest && !service.owner && takesAnyName(latest, service, namespace, latest === installs[0])
        ? latest
        : undefined);
    if (install) install.push(service);
    else installs.push((install = [service]));
    latest = install;
    if (service.owner) byOwner.set(lead, install);
  }
  return installs;
}

/** A namespace that got all its Services at once holds one install, whatever they are called. */
function isOneApply(namespace: string, services: readonly Service[]): boolean {
  const spanMs = (services.at(-1)?.timeMs ?? 0) - (services[0]?.timeMs ?? 0);
  return !SHARED_NAMESPACES.has(namespace) && spanMs <= SAME_APPLY_MS;
}

/** `a-x` followed by `x-…` was made for `x`, unless it came with the rest of `a`. */
function assignOwners(services: readonly Service[]): void {
  const owners = services.map(({ words, timeMs }, index) => {
    const last = words.at(-1) ?? '';
    if (words.length < 2 || last === words[0] || !couldNameProduct(last)) return undefined;
    const isOwner = (next: Service, nextIndex: number): boolean =>
      nextIndex > index && next.words[0] === last && next.timeMs - timeMs <= MAX_OWNER_WAIT_MS;
    return findAround(services, index, isOwner) ? last : undefined;
  });
  services.forEach((service, index) => {
    const isSibling = ({ words, timeMs }: Service, otherIndex: number): boolean =>
      !owners[otherIndex] &&
      Math.abs(timeMs - service.timeMs) <= SAME_APPLY_MS &&
      words[0] === service.words[0];
    if (owners[index] && !findAround(services, index, isSibling)) service.owner = owners[index];
  });
}

function continues(members: readonly Service[], service: Service, isOwnNamespace: boolean): boolean {
  const first = members[0];
  const last = members.at(-1);
  if (!first || !last || leadOf(first) !== leadOf(service)) return false;
  const gapMs = service.timeMs - last.timeMs;
  if (gapMs > SAME_INSTALL_MS) return false;
  return (
    gapMs <= SAME_APPLY_MS ||
    isOwnNamespace ||
    first.words.length === 1 ||
    first.words[1] === service.words[1]
  );
}

/** The rest of one manifest does, and so does a product for which its namespace was made. */
function takesAnyName(
  members: readonly Service[],
  service: Service,
  namespace: string,
  isFirstInNamespace: boolean,
): boolean {
  const gapMs = service.timeMs - (members.at(-1)?.timeMs ?? NaN);
  if (gapMs <= SAME_MANIFEST_MS) return true;
  if (!isFirstInNamespace || gapMs > SAME_INSTALL_MS || SHARED_NAMESPACES.has(namespace)) return false;
  const first = members.slice(0, NEIGHBOURS);
  const isNamedAfterIt = shareWord(distinctiveWords(nameOf(first, namespace)), distinctiveWords(namespace));
  return isNamedAfterIt && (namespace.endsWith('-system') || !hasOneLead(first));
}

function hasOneLead(services: readonly Service[]): boolean {
  return services.every((service) => leadOf(service) === leadOf(services[0] ?? service));
}

function leadOf({ owner, words }: Service): string {
  return owner ?? words[0] ?? '';
}

function nameOf(members: readonly Service[], namespace: string): string {
  const owner = members.find((member) => member.owner)?.owner;
  const name = owner ?? withoutGenericEnding(commonPrefix(members.map(({ words }) => words)));
  if (distinctiveWords(name).length > 0 || (name && SHARED_NAMESPACES.has(namespace))) return name;
  // Services with nothing in common are named after those that share the namespace's name, or after it.
  const namespaceWords = distinctiveWords(namespace);
  const leads = members.map(leadOf);
  const isNamedByServices = namespaceWords.some((word) => leads.some((lead) => lead.startsWith(word)));
  const mainLead = leads.find(
    (lead) => couldNameProduct(lead) && leads.filter((other) => other === lead).length > leads.length / 2,
  );
  if (SHARED_NAMESPACES.has(namespace)) return mainLead ?? [...new Set(leads)].slice(0, 4).join(', ');
  return (isNamedByServices ? undefined : mainLead) ?? withoutGenericEnding(namespace);
}
