// The Pod Security Standards, as far as the objects show a pod's spec.
import type { SecurityContext } from '../../../objects/parts/container';
import type { PodSpec } from '../../../objects/parts/pod-spec';

export const ENFORCED_LEVEL = 'pod-security.kubernetes.io/enforce';

const DEFAULT_CAPABILITIES = new Set(
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT'.split(
    ' ',
  ),
);
const RESTRICTED_VOLUMES = new Set(
  'configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret'.split(' '),
);

/** In the words of the admission controller. */
export function violationsOf(level: string, spec: PodSpec): string[] {
  if (level !== 'baseline' && level !== 'restricted') return [];
  const { containers = [], volumes = [] } = spec;
  const contexts = containers.flatMap(({ securityContext: own }) => (own ? [own] : []));
  const any = (breaks: (context: SecurityContext) => boolean | undefined): boolean => contexts.some(breaks);
  const pod = spec.securityContext ?? {};
  const baseline = {
    'host namespaces': spec.hostNetwork || spec.hostPid || spec.hostIpc,
    privileged: any(({ privileged }) => privileged),
    'non-default capabilities': any((one) =>
      one.addedCapabilities?.some((name) => !DEFAULT_CAPABILITIES.has(name)),
    ),
    'hostPath volumes': volumes.some(({ type }) => type === 'hostPath'),
    hostPort: containers.some(({ ports = [] }) => ports.some(({ hostPort }) => hostPort)),
  };
  const restricted = {
    'allowPrivilegeEscalation != false': any((one) => one.allowPrivilegeEscalation !== false),
    'unrestricted capabilities': any(
      (one) =>
        !one.droppedCapabilities?.includes('ALL') ||
        one.addedCapabilities?.some((name) => name !== 'NET_BIND_SERVICE'),
    ),
    'restricted volume types': volumes.some(({ type }) => !RESTRICTED_VOLUMES.has(type)),
    'runAsNonRoot != true': any((one) => !(one.runAsNonRoot ?? pod.runAsNonRoot)),
    'runAsUser=0': any((one) => (one.runAsUser ?? pod.runAsUser) === 0),
    seccompProfile: any(
      (one) => !/^(?:RuntimeDefault|Localhost)$/.test(one.seccompProfile ?? pod.seccompProfile ?? ''),
    ),
  };
  return Object.entries({ ...baseline, ...(level === 'restricted' && restricted) })
    .filter(([, isViolated]) => isViolated)
    .map(([name]) => name);
}
