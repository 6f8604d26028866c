// The records that tell where a process is in its life, and what is being installed.
import type { Entry } from '../scan/entry';

export type Component =
  'kube-apiserver' | 'kube-controller-manager' | 'kube-scheduler' | 'kubelet' | 'kube-proxy';

export type MarkerKind =
  | 'flag'
  /** One of the first things that a process logs. */
  | 'start'
  | 'version'
  | 'ready'
  | 'crds-listed'
  | 'new-cluster'
  | 'api-group'
  | 'service'
  | 'first-use'
  | 'campaigning'
  | 'elected'
  | 'shutdown'
  | 'exit'
  /** Says only which component is writing. */
  | 'identity';

export interface Marker {
  readonly kind: MarkerKind;
  readonly component: Component | undefined;
  readonly opening: RegExp;
}

function marker(kind: MarkerKind, opening: RegExp, component?: Component): Marker {
  // Structured logging put quotes around many of these from one release to the next.
  return { kind, component, opening: new RegExp(`"?(?:${opening.source})`, 'y') };
}

/** The most frequent come first. */
const MARKERS: readonly Marker[] = [
  marker('api-group', /Adding GroupVersion /, 'kube-apiserver'),
  marker('flag', /FLAG: --/),
  marker('first-use', /quota admission added evaluator for: /, 'kube-apiserver'),
  marker('service', /allocated clusterIPs"/, 'kube-apiserver'),
  marker('start', /external host was not specified/, 'kube-apiserver'),
  marker('start', /Generated self-signed cert/),
  marker('version', /Version: v\d|Starting" version=/),
  marker('version', /Kubelet version"/, 'kubelet'),
  marker('version', /Starting Kubernetes Scheduler/, 'kube-scheduler'),
  marker('version', /Version info" version=/, 'kube-proxy'),
  marker('ready', /Serving securely on /),
  marker('ready', /Starting kubelet main sync loop/, 'kubelet'),
  marker('ready', /Starting service config controller/, 'kube-proxy'),
  marker('crds-listed', /initial CRD sync complete/, 'kube-apiserver'),
  marker('new-cluster', /[Cc]reated PriorityClass.{1,8}system-node-critical/, 'kube-apiserver'),
  marker('campaigning', /[Aa]ttempting to acquire leader lease/),
  marker('elected', /[Ss]uccessfully acquired lease/),
  marker('shutdown', /Shutting down kubernetes service endpoint reconciler/, 'kube-apiserver'),
  marker('shutdown', /\[graceful-termination\] shutdown event|Stopped listening on |Received SIGTERM/),
  marker('shutdown', /Shutting down DynamicServingCertificateController|Requested to terminate/),
  marker('shutdown', /command failed" err="finished without leader elect/, 'kube-scheduler'),
  marker('exit', /command failed"|[Ll]eaderelection lost/),
  marker(
    'identity',
    /Loaded \d+ mutating admission controller|OpenAPI AggregationController/,
    'kube-apiserver',
  ),
  marker('identity', /Started controller"|Started "[a-z-]+"/, 'kube-controller-manager'),
  marker('identity', /Started kubelet|Attempting to register node/, 'kubelet'),
];

const ANY_MARKER = new RegExp(MARKERS.map(({ opening }) => opening.source).join('|'), 'y');

export function markerOf(entry: Entry): Marker | undefined {
  return entry.opensWith(ANY_MARKER) ? MARKERS.find(({ opening }) => entry.opensWith(opening)) : undefined;
}

export function readVersion(message: string): string | undefined {
  return /v\d{1,3}\.\d{1,3}[\w.+-]{0,60}/.exec(message)?.[0];
}

/** '' is the core group. */
export function readApiGroup(message: string): string {
  const [, group = '', next] = /^"?Adding GroupVersion (\S{0,253}) (\S*)/.exec(message) ?? [];
  // With its padding collapsed, the core group's line reads "v1 to ResourceManager".
  return next === 'to' ? '' : group;
}

/** The API group of the resource that was written for the first time. */
export function readFirstUsedGroup(message: string): string {
  return /evaluator for: \{?[\w-]{1,100}\.([\w.-]{1,253})/.exec(message)?.[1] ?? '';
}

export interface Allocation {
  /** `namespace/name` */
  readonly service: string;
  readonly addresses: string;
}

export function readAllocation(message: string): Allocation | undefined {
  const service = / service="([\w.-]{1,63}\/[\w.-]{1,63})"/.exec(message)?.[1];
  const addresses = message.slice(0, 500).match(/(?<=IPv[46]"?:"?)[\da-f.:]+/g) ?? [];
  return service === undefined ? undefined : { service, addresses: addresses.join(' ') };
}
