import type { JsonObject } from '../../scan/json-record';
import { linesIn, pairsIn, valueIn, type Entry } from '../descriptions/entry';
import { flagOf, integerOf, objectOf, objectsOf, textOf, textsOf } from '../values';
import { describedProbes, probesOf, type Probe } from './probe';
import { resourcesOf, type Resources } from './quantity';
import {
  describedVariables,
  describedVariableSources,
  variablesOf,
  variableSourcesOf,
  type DataReference,
  type Variable,
} from './variable';

export interface ContainerPort {
  readonly port: number;
  readonly protocol: string;
  /** Older descriptions leave it out. */
  readonly name?: string;
  /** 0 for none. */
  readonly hostPort?: number;
}

export interface Mount {
  readonly volume: string;
  readonly path: string;
  readonly isReadOnly: boolean;
  readonly subPath?: string;
}

export interface SecurityContext {
  readonly runAsUser?: number;
  readonly runAsGroup?: number;
  readonly runAsNonRoot?: boolean;
  readonly fsGroup?: number;
  readonly privileged?: boolean;
  readonly readOnlyRootFilesystem?: boolean;
  readonly allowPrivilegeEscalation?: boolean;
  readonly addedCapabilities?: readonly string[];
  readonly droppedCapabilities?: readonly string[];
  readonly seccompProfile?: string;
}

/** A sidecar is an init container that keeps running. A description shows it as `init`. */
export type ContainerRole = 'init' | 'sidecar' | 'app';

export interface Container {
  readonly name: string;
  readonly role: ContainerRole;
  readonly image?: string;
  readonly imagePullPolicy?: string;
  readonly command?: readonly string[];
  readonly args?: readonly string[];
  readonly ports?: readonly ContainerPort[];
  readonly requests?: Resources;
  readonly limits?: Resources;
  readonly probes?: readonly Probe[];
  readonly env?: readonly Variable[];
  readonly envFrom?: readonly DataReference[];
  readonly mounts?: readonly Mount[];
  readonly securityContext?: SecurityContext;
}

const PORT = /\b(\d+)\/(\w+)(?: \(([\w-]+)\))?/g;
const MOUNT = /^(.+) from (\S+) \((r[ow])(?:,path="([^"]*)")?/;

export function containerOf(container: JsonObject, isInit: boolean): Container {
  const resources = objectOf(container.resources);
  return {
    name: textOf(container.name) ?? '',
    role: !isInit ? 'app' : container.restartPolicy === 'Always' ? 'sidecar' : 'init',
    image: textOf(container.image),
    imagePullPolicy: textOf(container.imagePullPolicy),
    command: textsOf(container.command),
    args: textsOf(container.args),
    ports: objectsOf(container.ports).map((port) => ({
      port: integerOf(port.containerPort) ?? 0,
      protocol: textOf(port.protocol) ?? 'TCP',
      name: textOf(port.name) ?? '',
      hostPort: integerOf(port.hostPort) ?? 0,
    })),
    requests: resourcesOf(resources.requests),
    limits: resourcesOf(resources.limits),
    probes: probesOf(container),
    env: variablesOf(container),
    envFrom: variableSourcesOf(container),
    mounts: objectsOf(container.volumeMounts).map((mount) => ({
      volume: textOf(mount.name) ?? '',
      path: textOf(mount.mountPath) ?? '',
      isReadOnly: flagOf(mount.readOnly) ?? false,
      subPath: textOf(mount.subPath),
    })),
    securityContext: securityContextOf(container.securityContext),
  };
}

export function securityContextOf(value: unknown): SecurityContext {
  const context = objectOf(value);
  const { add, drop } = objectOf(context.capabilities);
  return {
    runAsUser: integerOf(context.runAsUser),
    runAsGroup: integerOf(context.runAsGroup),
    runAsNonRoot: flagOf(context.runAsNonRoot),
    fsGroup: integerOf(context.fsGroup),
    privileged: flagOf(context.privileged),
    readOnlyRootFilesystem: flagOf(context.readOnlyRootFilesystem),
    allowPrivilegeEscalation: flagOf(context.allowPrivilegeEscalation),
    addedCapabilities: add ? textsOf(add) : undefined,
    droppedCapabilities: drop ? textsOf(drop) : undefined,
    seccompProfile: textOf(objectOf(context.seccompProfile).type),
  };
}

export function describedContainer(container: Entry, isInit: boolean): Container {
  const probes = describedProbes(container);
  return {
    name: container.key,
    // Of init containers, only sidecars may have probes.
    role: !isInit ? 'app' : probes.length > 0 ? 'sidecar' : 'init',
    image: valueIn(container, 'Image'),
    command: linesIn(container, 'Command') ?? [],
    args: linesIn(container, 'Args') ?? [],
    ports: describedPorts(container),
    requests: resourcesOf(pairsIn(container, 'Requests')),
    limits: resourcesOf(pairsIn(container, 'Limits')),
    probes,
    env: describedVariables(container),
    envFrom: describedVariableSources(container),
    mounts: linesIn(container, 'Mounts')?.flatMap((line) => {
      const [, path = '', volume, mode, subPath] = MOUNT.exec(line) ?? [];
      return volume ? { volume, path, isReadOnly: mode === 'ro', subPath } : [];
    }),
  };
}

function describedPorts(container: Entry): ContainerPort[] | undefined {
  const ports = valueIn(container, 'Port', 'Ports')?.matchAll(PORT);
  const hostPorts = [...(valueIn(container, 'Host Port', 'Host Ports') ?? '').matchAll(PORT)];
  return (
    ports &&
    [...ports].map(([, port, protocol = 'TCP', name], at) => ({
      port: Number(port),
      protocol,
      name,
      hostPort: integerOf(hostPorts[at]?.[1]),
    }))
  );
}
