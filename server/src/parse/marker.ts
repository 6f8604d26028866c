// The records that tell where a process is in its life, and what is being installed.
import { Openings } from '../scan/openings';
import { detach } from '../words/log-text';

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
  readonly openings: readonly string[];
}

function marker(kind: MarkerKind, openings: readonly string[], component?: Component): Marker {
  return Object.freeze({ kind, component, openings });
}

const MARKERS: readonly Marker[] = [
  // Flags are logged in alphabetical order, and every component has one that begins with an a.
  marker('flag', ['FLAG: --a', 'FLAG: --v=']),
  marker('start', ['external host was not specified'], 'kube-apiserver'),
  marker('start', ['Generated self-signed cert']),
  marker('version', ['Version: v', 'Starting" version=']),
  marker('version', ['Kubelet version"'], 'kubelet'),
  marker('version', ['Starting Kubernetes Scheduler'], 'kube-scheduler'),
  marker('version', ['Version info" version='], 'kube-proxy'),
  marker('ready', ['Serving securely on ']),
  marker('ready', ['Starting kubelet main sync loop'], 'kubelet'),
  marker('ready', ['Starting service config controller'], 'kube-proxy'),
  marker('crds-listed', ['initial CRD sync complete'], 'kube-apiserver'),
  marker('new-cluster', ['created PriorityClass system-node-critical'], 'kube-apiserver'),
  marker('api-group', ['Adding GroupVersion '], 'kube-apiserver'),
  marker('service', ['allocated clusterIPs"'], 'kube-apiserver'),
  marker('first-use', ['quota admission added evaluator for: '], 'kube-apiserver'),
  marker('campaigning', ['attempting to acquire leader lease', 'Attempting to acquire leader lease']),
  marker('elected', ['successfully acquired lease', 'Successfully acquired lease']),
  marker('shutdown', ['Shutting down kubernetes service endpoint reconciler'], 'kube-apiserver'),
  marker('shutdown', ['[graceful-termination] shutdown event', 'Stopped listening on ', 'Received SIGTERM']),
  marker('shutdown', ['Shutting down DynamicServingCertificateController', 'Requested to terminate']),
  marker('shutdown', ['command failed" err="finished without leader elect'], 'kube-scheduler'),
  marker('exit', ['command failed"', 'leaderelection lost', 'Leaderelection lost']),
  marker('identity', ['Using reconciler: ', 'OpenAPI AggregationController'], 'kube-apiserver'),
  marker('identity', ['Started controller"', 'Started "'], 'kube-controller-manager'),
  marker('identity', ['Started kubelet', 'Attempting to register node'], 'kubelet'),
];

export const MARKER_OPENINGS = new Openings(
  MARKERS.flatMap((meaning) => meaning.openings.map((words) => [words, meaning] as const)),
);

export function readVersion(message: string): string | undefined {
  return /v\d{1,3}\.\d{1,3}[\w.+-]{0,60}/.exec(message)?.[0];
}

/** '' is the core group. */
export function readApiGroup(message: string): string {
  const start = 'Adding GroupVersion '.length + Number(message.startsWith('"'));
  const end = message.indexOf(' ', start);
  // With its padding collapsed, the core group's line reads "v1 to ResourceManager".
  return end < 0 || end - start > 253 || message.charAt(end + 1) === 't' ? '' : message.slice(start, end);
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

const ALLOCATION =
  / service="([\w.-]{1,63}\/[\w.-]{1,63})"(?: clusterIPs=\W*(?:map\[)?IPv[46]"?:"?([\da-f.:]+)(?:\W+IPv[46]"?:"?([\da-f.:]+))?)?/;

export function readAllocation(message: string): Allocation | undefined {
  const match = ALLOCATION.exec(message);
  if (!match?.[1]) return undefined;
  const addresses = match[3] ? `${match[2]} ${match[3]}` : (match[2] ?? '');
  return { service: detach(match[1]), addresses: detach(addresses) };
}
