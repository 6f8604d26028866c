import { isJsonObject, type JsonObject } from '../../scan/json-record';
import { entryOf, linesIn, valueIn, type Entry } from '../descriptions/entry';
import { flagOf, labelsIn, labelsOf, objectOf, objectsOf, textOf, textsOf } from '../values';
import type { Labels } from './common';
import {
  containerOf,
  describedContainer,
  securityContextOf,
  type Container,
  type SecurityContext,
} from './container';
import { describedPlacement, placementOf, type Placement } from './placement';
import { resourcesOf, type Resources } from './quantity';
import { describedVolume, volumeOf, type Volume } from './volume';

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

export function podSpecOf(spec: JsonObject): PodSpec {
  const dns = objectOf(spec.dnsConfig);
  const containers = [
    ...objectsOf(spec.initContainers).map((container) => containerOf(container, true)),
    ...objectsOf(spec.containers).map((container) => containerOf(container, false)),
  ];
  return {
    ...placementOf(spec),
    // Every pod has one, so a spec without any was cut down.
    containers: containers.length > 0 ? containers : undefined,
    volumes: objectsOf(spec.volumes).map(volumeOf),
    overhead: resourcesOf(spec.overhead),
    serviceAccount: textOf(spec.serviceAccountName ?? spec.serviceAccount) ?? '',
    automountsToken: flagOf(spec.automountServiceAccountToken),
    imagePullSecrets: objectsOf(spec.imagePullSecrets).flatMap(({ name }) => textOf(name) ?? []),
    restartPolicy: textOf(spec.restartPolicy),
    hostNetwork: flagOf(spec.hostNetwork) ?? false,
    hostPid: flagOf(spec.hostPID) ?? false,
    hostIpc: flagOf(spec.hostIPC) ?? false,
    dnsPolicy: textOf(spec.dnsPolicy) ?? 'ClusterFirst',
    dnsConfig: {
      nameservers: textsOf(dns.nameservers),
      searches: textsOf(dns.searches),
      options: Object.fromEntries(
        objectsOf(dns.options).map(({ name, value }) => [textOf(name) ?? '', textOf(value) ?? '']),
      ),
    },
    hostAliases: Object.fromEntries(
      objectsOf(spec.hostAliases).flatMap(({ ip, hostnames }) =>
        textsOf(hostnames).map((host) => [host, textOf(ip) ?? '']),
      ),
    ),
    readinessGates: objectsOf(spec.readinessGates).flatMap(
      ({ conditionType }) => textOf(conditionType) ?? [],
    ),
    securityContext: securityContextOf(spec.securityContext),
  };
}

export function templateOf(template: unknown): PodTemplate | undefined {
  if (!isJsonObject(template)) return undefined;
  return { labels: labelsOf(objectOf(template.metadata).labels), spec: podSpecOf(objectOf(template.spec)) };
}

export function describedPodSpec(pod: Entry): PodSpec {
  const containers = entryOf(pod, 'Containers')?.entries;
  return {
    ...describedPlacement(pod),
    containers: containers && [
      ...(entryOf(pod, 'Init Containers')?.entries ?? []).map((one) => describedContainer(one, true)),
      ...containers.map((one) => describedContainer(one, false)),
    ],
    volumes: entryOf(pod, 'Volumes')?.entries.map((volume) => describedVolume(volume, volume.key)),
    serviceAccount: valueIn(pod, 'Service Account'),
    readinessGates: linesIn(pod, 'Readiness Gates')
      ?.slice(1)
      .map((line) => line.split(/\s/)[0] ?? ''),
  };
}

export function describedTemplate(workload: Entry): PodTemplate | undefined {
  const template = entryOf(workload, 'Pod Template');
  if (!template) return undefined;
  const spec = describedPodSpec(template);
  return {
    labels: labelsIn(linesIn(template, 'Labels')?.join()),
    spec: { ...spec, serviceAccount: spec.serviceAccount ?? '' },
  };
}
