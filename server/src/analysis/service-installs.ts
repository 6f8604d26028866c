// Which Services were created by the same install.
import { MINUTE_MS, SECOND_MS } from '../words/time';
import type { Evidence, GroupEvidence, ServiceEvidence } from './evidence';
import {
  commonOpening,
  couldNameProduct,
  shareWord,
  tellingWords,
  withoutGenericEnding,
  wordsOf,
} from './install-words';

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
  readonly words: string[];
  /** The product that this one was made for, as `rabbitmq-nova` is for `nova`. */
  owner: string | undefined;
}

const SAME_APPLY_MS = SECOND_MS;
/** Services that follow each other this closely come from one manifest, whatever they are called. */
const SAME_MANIFEST_MS = 120;
const SAME_INSTALL_MS = 3 * MINUTE_MS;
const MAX_OWNER_WAIT_MS = 10 * MINUTE_MS;
const SHARED_NAMESPACES = new Set(['default', 'kube-system']);
/** How many neighbouring Services or installs are compared, which keeps a huge namespace linear. */
const NEIGHBOURS = 32;

export function groupServices(evidence: readonly ServiceEvidence[]): Install[] {
  const byNamespace = new Map<string, Service[]>();
  for (const service of evidence) {
    const [namespace = '', name = ''] = service.name.split('/');
    const services = byNamespace.get(namespace) ?? [];
    services.push({
      evidence: service,
      timeMs: service.place.timeMs,
      words: wordsOf(name),
      owner: undefined,
    });
    byNamespace.set(namespace, services);
  }
  const installs: Install[] = [];
  for (const [namespace, services] of byNamespace) {
    for (const members of groupWithin(namespace, services)) {
      const evidenceOfMembers = members.map((member) => member.evidence);
      installs.push({
        name: nameOf(members, namespace),
        namespace,
        services: evidenceOfMembers,
        groups: [],
        releases: [],
      });
    }
  }
  return installs;
}

function groupWithin(namespace: string, services: Service[]): Service[][] {
  if (isOneApply(namespace, services)) return [services];
  assignOwners(services);
  const holdsOneProduct = new Set(services.map(leadOf)).size === 1;
  const installs: Service[][] = [];
  let latest: Service[] | undefined;
  const byOwner = new Map<string, Service[]>();

  for (const service of services) {
    const lead = leadOf(service);
    const isOwnNamespace = holdsOneProduct || wordsOf(namespace).includes(lead);
    let install =
      byOwner.get(lead) ??
      installs.slice(-NEIGHBOURS).findLast((members) => continues(members, service, isOwnNamespace)) ??
      (latest && !service.owner && takesAnyName(latest, service, namespace, latest === installs[0])
        ? latest
        : undefined);
    if (!install) installs.push((install = []));
    install.push(service);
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
    const later = services.slice(index + 1, index + NEIGHBOURS);
    return later.some((next) => next.words[0] === last && next.timeMs - timeMs <= MAX_OWNER_WAIT_MS)
      ? last
      : undefined;
  });
  for (const [index, service] of services.entries()) {
    if (owners[index] === undefined) continue;
    const from = Math.max(0, index - NEIGHBOURS);
    const cameWithSiblings = services
      .slice(from, index + NEIGHBOURS)
      .some(
        (other, offset) =>
          !owners[from + offset] &&
          other.words[0] === service.words[0] &&
          Math.abs(other.timeMs - service.timeMs) <= SAME_APPLY_MS,
      );
    if (!cameWithSiblings) service.owner = owners[index];
  }
}

function continues(members: readonly Service[], service: Service, isOwnNamespace: boolean): boolean {
  const [first, last] = [members[0], members.at(-1)];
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
  const isNamedAfterIt = shareWord(
    tellingWords(nameOf(members.slice(0, NEIGHBOURS), namespace)),
    tellingWords(namespace),
  );
  return (
    isNamedAfterIt &&
    (namespace.endsWith('-system') || new Set(members.slice(0, NEIGHBOURS).map(leadOf)).size > 1)
  );
}

function leadOf({ owner, words }: Service): string {
  return owner ?? words[0] ?? '';
}

function nameOf(members: readonly Service[], namespace: string): string {
  const owner = members.find((member) => member.owner)?.owner;
  const name = owner ?? withoutGenericEnding(commonOpening(members.map(({ words }) => words)).join('-'));
  if (tellingWords(name).length > 0 || (name && SHARED_NAMESPACES.has(namespace))) return name;
  // Services with nothing in common are named after those that share the namespace's name, or after it.
  const namespaceWords = tellingWords(namespace);
  const leads = members.map(leadOf);
  const isNamedByServices = namespaceWords.some((word) => leads.some((lead) => lead.startsWith(word)));
  const mainLead = leads.find(
    (lead) => couldNameProduct(lead) && leads.filter((other) => other === lead).length > leads.length / 2,
  );
  if (SHARED_NAMESPACES.has(namespace)) return mainLead ?? [...new Set(leads)].slice(0, 4).join(', ');
  return (isNamedByServices ? undefined : mainLead) ?? withoutGenericEnding(namespace);
}
