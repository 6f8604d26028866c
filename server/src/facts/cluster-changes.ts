// What an API server's log says was added to its cluster.
import QuickLRU from 'quick-lru';
import type { LogRecord } from '../scan/record';
import { detach, excerpt } from '../text/safe-text';
import type { Extractor } from './extractor';
import { byFirstWords } from './first-words';
import { parseTrace } from './syntax/trace';
import { subjectOf } from './syntax/trace-subject';

export type ClusterChange =
  /** Only an add-on's API group is named. Kubernetes' own are ''. */
  | { readonly kind: 'group-registered' | 'group-used'; readonly group: string }
  /** `namespace/name` */
  | { readonly kind: 'service'; readonly name: string; readonly addresses: string }
  | { readonly kind: 'helm-release'; readonly name: string }
  | { readonly kind: 'new-cluster' }
  /** The server is about to register every group that the cluster already has. */
  | { readonly kind: 'serving' };

type Reader = (record: LogRecord) => ClusterChange | undefined;

const KUBERNETES_GROUPS = new Set(
  `admissionregistration apiextensions apiregistration authentication authorization certificates coordination
   discovery events flowcontrol.apiserver internal.apiserver networking node rbac.authorization resource
   scheduling settings storage storagemigration`
    .split(/\s+/)
    .map((name) => `${name}.k8s.io`),
);
const MAX_GROUP_LENGTH = 253;
const OWN_GROUP_REGISTERED: ClusterChange = { kind: 'group-registered', group: '' };

/** Each resync registers every group again, so the rows share one fact. */
const registrations = new QuickLRU<string, ClusterChange>({ maxSize: 1024 });

// With its padding collapsed, the core group's line reads "v1 to ResourceManager".
const REGISTERED_GROUP = /^"?Adding GroupVersion ([^ ]{1,253}) [^t]/;
const USED_GROUP = /evaluator for: \{?[\w-]{1,100}\.([\w.-]{1,253})/;
const ALLOCATION =
  / service="([\w.-]{1,63}\/[\w.-]{1,63})"(?: clusterIPs=\W*(?:map\[)?IPv[46]"?:"?([\da-f.:]+)(?:\W+IPv[46]"?:"?([\da-f.:]+))?)?/;
const WRITE = /^(?:Create|Update|Patch|GuaranteedUpdate)/;
const HELM_RELEASE = /\/([a-z0-9-]{1,63})\/(?:secrets\/)?sh\.helm\.release\.v1\.([a-z0-9.-]{1,53})\.v\d+$/;
const CRD_GROUP = /\/customresourcedefinitions\/[a-z0-9-]{1,63}\.([a-z0-9.-]{1,253})/;

const readerFor = byFirstWords<Reader>([
  [['Adding GroupVersion '], readRegistration],
  [['quota admission added evaluator for: '], ({ message }) => useOf(USED_GROUP.exec(message)?.[1])],
  [['allocated clusterIPs"'], readAllocation],
  [['created PriorityClass system-node-critical'], () => ({ kind: 'new-cluster' })],
  [['Serving securely on ', 'initial CRD sync complete'], () => ({ kind: 'serving' })],
  [['Trace['], readSlowWrite],
]);

export const clusterChanges: Extractor<ClusterChange> = {
  extract: (record) => (record.kind === 'klog' ? readerFor(record.message)?.(record) : undefined),
};

function isAddOnGroup(group: string | undefined): group is string {
  return group !== undefined && group.includes('.') && !KUBERNETES_GROUPS.has(group);
}

function readRegistration({ message }: LogRecord): ClusterChange {
  const group = REGISTERED_GROUP.exec(message)?.[1];
  if (!isAddOnGroup(group)) return OWN_GROUP_REGISTERED;
  let registration = registrations.get(group);
  if (!registration) {
    registration = { kind: 'group-registered', group: excerpt(group, MAX_GROUP_LENGTH) };
    registrations.set(detach(group), registration);
  }
  return registration;
}

function useOf(group: string | undefined): ClusterChange | undefined {
  return isAddOnGroup(group) ? { kind: 'group-used', group: detach(group) } : undefined;
}

function readAllocation({ message }: LogRecord): ClusterChange | undefined {
  const [, name, first = '', second] = ALLOCATION.exec(message) ?? [];
  const addresses = second ? `${first} ${second}` : first;
  return name ? { kind: 'service', name: detach(name), addresses: detach(addresses) } : undefined;
}

/** A slow write names what it wrote. */
function readSlowWrite({ level, message }: LogRecord): ClusterChange | undefined {
  const mayName =
    level === 'info' &&
    (message.includes('sh.helm.release') || message.includes('customresourcedefinitions'));
  const trace = mayName ? parseTrace(message) : undefined;
  const path = (trace && WRITE.test(trace.name) && subjectOf(trace).path) || '';
  const release = HELM_RELEASE.exec(path);
  return release
    ? { kind: 'helm-release', name: detach(`${release[1]}/${release[2]}`) }
    : useOf(CRD_GROUP.exec(path)?.[1]);
}
