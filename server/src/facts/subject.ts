// What a record is about: a pod, an image, a Secret.
import { excerpt } from '../text/safe-text';
import type { Message } from './syntax/message';
import { valueOf } from './syntax/structured';

export interface Subject {
  readonly kind: string;
  readonly namespace: string | undefined;
  readonly name: string;
}

export type SubjectReader = (message: Message) => Subject | undefined;

const MAX_NAME_LENGTH = 253;
/** The kubelet's `name_namespace(uid)`. */
const PRINTF_POD = /[" ]([a-z0-9.-]{1,253})_([a-z0-9-]{1,63})\(/;
const POD_IN_TEXT = /\bpod "([a-z0-9./-]{1,317})"|^Unable to schedule (\S+): no fit/;
const IMAGE_IN_TEXT =
  /(?:[Ii]mage|image tag) "([^"\s]+)"|docker:\/\/(\S{1,300}?): |,Image:([^,]+),|manifest for (\S+) not found|image pull failed for (\S+) because/;
const WORKLOAD_IN_TEXT = /[Ss]ync "([^"]+)" failed|syncing StatefulSet (\S+), |^([^\s/]+\/\S+) failed with /;
const CONTAINER_IN_TEXT =
  / for "([^"]+)" with |container=(\S+)|restarting failed container (\S+) in|probe for "[^":]+:([^"]+)"/;

/** Takes the name from the first of the keys that the record has, or else from a pattern's first group that matched. */
export function named(kind: string, ...places: readonly (string | RegExp)[]): SubjectReader {
  return (message) => {
    const name = findName(message, places);
    return name ? { kind, namespace: undefined, name: excerpt(name, MAX_NAME_LENGTH) } : undefined;
  };
}

/** As `named`, for an object that may be written `namespace/name`. */
export function namespaced(kind: string, ...places: readonly (string | RegExp)[]): SubjectReader {
  return (message) => {
    const name = findName(message, places);
    return name ? objectOf(kind, name) : undefined;
  };
}

export function podOf({ text, pairs, about }: Message): Subject | undefined {
  if (about?.kind === 'Pod') return about;
  const isEventOfPod = valueOf(pairs, 'kind') === 'Pod';
  const given = valueOf(pairs, isEventOfPod ? 'object' : 'pod');
  if (given) return objectOf('Pod', given);
  if (!text.includes('pod ') && !text.includes('_') && !text.includes('no fit')) return undefined;
  const printf = PRINTF_POD.exec(text);
  const name = printf ? `${printf[2]}/${printf[1]}` : POD_IN_TEXT.exec(text)?.slice(1).find(Boolean);
  return name ? objectOf('Pod', name) : undefined;
}

export function imageOf(message: Message): Subject | undefined {
  const name = findName(message, ['image', IMAGE_IN_TEXT]);
  return name && !name.startsWith('{') ? imageNamed(name) : undefined;
}

/** One name however it is written: the runtime fills in Docker Hub and `latest`, and the kubelet does not. */
export function imageNamed(reference: string): Subject {
  const name = reference.replace(/^docker\.io\/(?:library\/)?|:latest$/g, '');
  return { kind: 'Image', namespace: undefined, name: excerpt(name, MAX_NAME_LENGTH) };
}

/** The ReplicaSet, StatefulSet or DaemonSet whose pod the controller manager could not create. */
export const workloadOf = namespaced('Workload', 'object', WORKLOAD_IN_TEXT);

/** The object that controller-runtime was reconciling. */
export function reconciledOf({ pairs }: Message): Subject | undefined {
  const [kind = 'Object', namespace, name] = ['controllerKind', 'namespace', 'name'].map((key) =>
    valueOf(pairs, key),
  );
  return name
    ? objectOf(excerpt(kind, MAX_NAME_LENGTH), namespace ? `${namespace}/${name}` : name)
    : undefined;
}

/** `namespace/name` */
export function fullNameOf({ namespace, name }: Pick<Subject, 'namespace' | 'name'>): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** Each once. One without a namespace gives way to its namesake that has one. */
export function distinctSubjects(subjects: readonly Subject[]): readonly Subject[] {
  if (subjects.length < 2) return subjects;
  const all = [...new Map(subjects.map((one) => [`${one.kind} ${fullNameOf(one)}`, one])).values()];
  const placed = new Set(all.flatMap(({ kind, namespace, name }) => (namespace ? `${kind} ${name}` : [])));
  return all.filter(({ kind, namespace, name }) => namespace || !placed.has(`${kind} ${name}`));
}

function findName({ text, pairs, about }: Message, places: readonly (string | RegExp)[]): string | undefined {
  for (const place of places) {
    if (about && place === 'object') return fullNameOf(about);
    const name = typeof place === 'string' ? valueOf(pairs, place) : place.exec(text)?.slice(1).find(Boolean);
    if (name) return name;
  }
  return undefined;
}

/** From `namespace/name` or a bare name. JSON records write a reference as an object. */
export function objectOf(kind: string, written: string): Subject {
  const field = (key: string): string | undefined => new RegExp(`"${key}": ?"([^"]*)"`).exec(written)?.[1];
  const slash = written.indexOf('/');
  const [namespace, name = written] = written.startsWith('{')
    ? [field('namespace'), field('name')]
    : [written.slice(0, Math.max(0, slash)), written.slice(slash + 1)];
  return {
    kind,
    namespace: namespace ? excerpt(namespace, MAX_NAME_LENGTH) : undefined,
    name: excerpt(name, MAX_NAME_LENGTH),
  };
}

/** The container that the kubelet names. A sandbox's failure names the pod in its place. */
export function containerNamedIn(message: Message): string | undefined {
  const name = findName(message, ['containerName', CONTAINER_IN_TEXT]);
  return name && /^[a-z0-9-]{1,63}$/.test(name) ? excerpt(name, MAX_NAME_LENGTH) : undefined;
}
