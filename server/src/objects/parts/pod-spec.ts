import type { Labels } from './common';
import type { Container, SecurityContext } from './container';
import type { Placement } from './placement';
import type { Resources } from './quantity';
import type { Volume } from './volume';

export interface DnsConfig {
  readonly nameservers: readonly string[];
  readonly searches: readonly string[];
  readonly options: Labels;
}

export interface PodSpec extends Placement {
  /** Init containers first. */
  readonly containers?: readonly Container[];
  readonly volumes?: readonly Volume[];
  readonly overhead?: Resources;
  readonly serviceAccount?: string;
  readonly automountsToken?: boolean;
  readonly imagePullSecrets?: readonly string[];
  readonly restartPolicy?: string;
  readonly hostNetwork?: boolean;
  readonly hostPid?: boolean;
  readonly hostIpc?: boolean;
  readonly dnsPolicy?: string;
  readonly dnsConfig?: DnsConfig;
  /** Addresses by the host names that the pod's /etc/hosts gives them. */
  readonly hostAliases?: Labels;
  readonly readinessGates?: readonly string[];
  readonly securityContext?: SecurityContext;
}

export interface PodTemplate {
  readonly labels?: Labels;
  readonly spec: PodSpec;
}
