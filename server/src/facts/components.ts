// Which program wrote a log, by words that only it writes or by the name of its stream.

import type { Provenance } from './provenance';

/** These say when they are ready, so their start-up has an end. */
const CORE = [
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubelet',
  'kube-proxy',
] as const;
const OTHERS = [
  'cloud-controller-manager',
  'metrics-server',
  'ingress-nginx',
  'cert-manager',
  'cluster-autoscaler',
  'kubeadm',
  'minikube',
  'kubectl',
  'csi-attacher',
  'csi-provisioner',
  'csi-resizer',
  'csi-snapshotter',
  'node-driver-registrar',
  'csi-sidecar',
  'etcd',
  'containerd',
] as const;
const COMPONENTS = [...CORE, ...OTHERS];

export type Component = (typeof COMPONENTS)[number];

export interface Identity {
  readonly component?: Component | undefined;
  /** Others write the same words, so a name without doubt replaces it. Some mean nothing once it is serving. */
  readonly doubt?: 'likely' | 'likely-at-startup' | undefined;
}

/** It returns constants, never a new object. */
type Identify = (message: string) => Identity | undefined;

const API_SERVER: Identity = { component: 'kube-apiserver' };
const STARTING_METRICS_SERVER: Identity = { component: 'metrics-server', doubt: 'likely-at-startup' };
const CLOUD_MANAGER: Identity = { component: 'cloud-controller-manager' };
const MANAGER: Identity = { component: 'kube-controller-manager' };
const EITHER_MANAGER: Identity = { ...MANAGER, doubt: 'likely' };
const ANY_SIDECAR: Identity = { component: 'csi-sidecar', doubt: 'likely' };

/** Any aggregated API server registers groups, and can have quotas on them, but not Kubernetes' own. */
const OWN_GROUP =
  /^"?Adding GroupVersion +(?:v1|apps|batch|apiextensions\.k8s\.io|apiregistration\.k8s\.io) /;
const OWN_RESOURCE =
  /evaluator for: \{?[a-z]{1,63}(?:\.apps|\.batch|\.policy|\.[a-z.]{1,63}\.k8s\.io)?(?![\w.-])/;
const CLOUD_CONTROLLER = /"cloud-node(?:-controller)?"/;
/** kube-controller-manager ran these too while it had cloud providers. */
const SHARED_CONTROLLER = /"(?:cloud-node-lifecycle|service|route|service-lb|node-route)(?:-controller)?"/;

const LEASES: readonly (readonly [string, Component])[] = [
  ['kube-system/kube-scheduler', 'kube-scheduler'],
  ['kube-system/kube-controller-manager', 'kube-controller-manager'],
  ['cloud-controller-manager', 'cloud-controller-manager'],
  ['/cluster-autoscaler', 'cluster-autoscaler'],
  ['/cert-manager-controller', 'cert-manager'],
  ['/cert-manager-cainjector', 'cert-manager'],
  ['/ingress-nginx-leader', 'ingress-nginx'],
  ['/external-attacher-leader', 'csi-attacher'],
  ['/external-resizer-', 'csi-resizer'],
  ['/external-snapshotter-leader', 'csi-snapshotter'],
];

/** By the first words of a klog message. */
export const IDENTITIES: readonly (readonly [words: readonly string[], identify: Identify])[] = [
  [
    [
      'Using reconciler: ',
      'OpenAPI AggregationController',
      'Starting OpenAPI AggregationController',
      'initial CRD sync complete',
      'created PriorityClass system-node-critical',
      'allocated clusterIPs"',
      'Resetting endpoints for master service',
    ],
    is('kube-apiserver'),
  ],
  [['Adding GroupVersion '], byGroup],
  [['quota admission added evaluator for: '], is('kube-apiserver', OWN_RESOURCE)],
  [['Started controller"', 'Started "'], byController],
  [['Started kubelet', 'Attempting to register node'], is('kubelet')],
  [['Starting "cloud-node'], is('cloud-controller-manager', CLOUD_CONTROLLER)],
  [['Initializing node '], is('cloud-controller-manager', / with cloud provider/)],
  [['Cloud provider could not be initialized'], is('cloud-controller-manager')],
  [
    ['Failed to scrape node', 'unable to fully scrape metrics', 'Failed probe" probe="metric-'],
    is('metrics-server'),
  ],
  [
    ['Starting NGINX ', 'SSL fake certificate created', 'Configuration changes detected, backend reload'],
    is('ingress-nginx'),
  ],
  [['cert-manager/', 'cert-manager: ', 'starting cert-manager '], is('cert-manager')],
  [
    ['starting controller"', 're-queuing item', 'propagation check failed"'],
    is('cert-manager', / logger="cert-manager\b/),
  ],
  [['Setting OutFile to fd '], is('minikube')],
  [['Cluster Autoscaler '], is('cluster-autoscaler')],
  [
    [
      'remote version is much newer',
      'could not fetch a Kubernetes version from the internet',
      'Cannot validate kube-proxy config',
      'WARNING: kubeadm cannot validate',
      'detected and using CRI socket',
      'detected that the sandbox image',
      'validating Kubernetes and kubeadm version',
    ],
    is('kubeadm'),
  ],
  [['curl -', 'User-Agent: ', '    User-Agent: '], is('kubectl', /User-Agent: kubectl[/.]/)],
  [['Starting CSI attacher'], is('csi-attacher')],
  [['Starting provisioner controller '], is('csi-provisioner', /csi/)],
  [['Starting external resizer'], is('csi-resizer')],
  [['Starting CSI snapshotter'], is('csi-snapshotter')],
  [['Running node-driver-registrar', 'Starting Registration Server'], is('node-driver-registrar')],
  [
    ['Probing CSI driver for readiness', 'Still connecting to unix://', 'Still connecting" address="unix://'],
    () => ANY_SIDECAR,
  ],
];

/** By the first words of what a command prints right after a klog record. */
export const PRINTED_IDENTITIES: readonly (readonly [words: readonly string[], component: Component])[] = [
  [['[init] Using Kubernetes version', '[preflight] ', 'error execution phase '], 'kubeadm'],
  [['The connection to the server ', 'Unable to connect to the server: '], 'kubectl'],
];

export function saysWhenReady(component: Component | undefined): boolean {
  return CORE.some((name) => name === component);
}

export function componentOfLease(message: string): Component | undefined {
  return LEASES.find(([name]) => message.includes(name))?.[1];
}

/** What follows a component in its pod's name: a node, or a generated suffix. `-proxy` is another program. */
const POD_SUFFIX = /^-(?:[a-z]*\d|[b-df-hj-np-tv-z]{5}|(?:ip|cp|master|control|node|minikube|kind)\b)/;

/** A journal's stream names its own unit, whatever the file is called. */
export function identityOfWriter(stream: string, { container, unit }: Provenance): Identity {
  const component = COMPONENTS.find((name) => name === container);
  if (component) return { component };
  const own = identityOfStream(stream);
  return own.component || !unit || stream.endsWith(']') ? own : identityOfStream(unit);
}

/** Most streams end in their container or unit, which is named exactly, or else in their pod. */
export function identityOfStream(stream: string): Identity {
  const names = stream.replace(/ ?\[\w*\]|\.(?:service|exe|log)\b/g, '').split(/[ /_:]|\.daemon-/);
  const last = names.at(-1) ?? '';
  const component = COMPONENTS.find((name) => last.startsWith(name));
  if (component === last) return { component };
  const isPod = component && POD_SUFFIX.test(last.slice(component.length));
  return { component: isPod ? component : CORE.find((name) => names.includes(name)), doubt: 'likely' };
}

function is(component: Component, pattern?: RegExp): Identify {
  const identity = { component };
  return (message) => (!pattern || pattern.test(message) ? identity : undefined);
}

function byGroup(message: string): Identity | undefined {
  if (OWN_GROUP.test(message)) return API_SERVER;
  // kube-apiserver registers this group too, but only once it is serving.
  return message.includes(' metrics.k8s.io ') ? STARTING_METRICS_SERVER : undefined;
}

function byController(message: string): Identity {
  if (CLOUD_CONTROLLER.test(message)) return CLOUD_MANAGER;
  return SHARED_CONTROLLER.test(message) ? EITHER_MANAGER : MANAGER;
}
