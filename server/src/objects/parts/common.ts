// What objects of every kind have. They are flat, plain data, since they cross worker threads.
//
// Throughout, `undefined` means that the view does not show a field. A field that is shown and unset is an empty list,
// an empty map, '' or false. Times are since the epoch; `…AgeMs` counts back from when the view was taken.
import { flagOf, integerOf, objectOf, objectsOf, textOf, timeOf } from '../values';

/** A `document` is JSON or YAML from a cluster, and a `manifest` one that was written for it. */
export type View = 'document' | 'description' | 'row' | 'manifest';

export type Labels = Readonly<Record<string, string>>;

export interface Owner {
  readonly kind: string;
  readonly name: string;
  readonly uid?: string;
  readonly isController?: boolean;
}

export interface Condition {
  readonly type: string;
  readonly status: 'True' | 'False' | 'Unknown';
  readonly reason?: string;
  readonly message?: string;
  readonly sinceMs?: number;
  /** A node's last report of it. */
  readonly heartbeatMs?: number;
}

export interface Common<Kind extends string> {
  readonly kind: Kind;
  readonly view: View;
  /** '' for a kind that has none. Undefined where a table or a manifest does not say. */
  readonly namespace?: string;
  readonly name: string;
  readonly uid?: string;
  readonly labels?: Labels;
  /** Only those of Kubernetes itself that steer a controller, since others may hold anything. */
  readonly annotations?: Labels;
  /** The controller comes first. */
  readonly owners?: readonly Owner[];
  readonly createdMs?: number;
  readonly ageMs?: number;
  /** True also where the view does not say since when. */
  readonly isDeleted?: boolean;
  readonly deletedMs?: number;
  readonly finalizers?: readonly string[];
  readonly conditions?: readonly Condition[];
}

/** A Service of the cluster, as a webhook or an APIService names it. */
export interface ServiceReference {
  readonly namespace: string;
  readonly name: string;
  readonly port?: number;
}

/** A number, or the name of a container's port. */
export type PortReference = number | string;

const STEERING_ANNOTATION =
  /^(?:(?:(?:pv|volume|volume\.beta|deployment|endpoints)\.)?kubernetes\.io\/(?!change-cause|description)|meta\.helm\.sh\/|helm\.sh\/hook$|ingressclass\.kubernetes\.io\/|kubectl\.kubernetes\.io\/default-container$)/;
const MAX_ANNOTATION_LENGTH = 253;

export function serviceReferenceOf(value: unknown): ServiceReference | undefined {
  const service = objectOf(value);
  const name = textOf(service.name);
  return name
    ? { namespace: textOf(service.namespace) ?? '', name, port: integerOf(service.port) }
    : undefined;
}

export function conditionsOf(value: unknown): Condition[] {
  return objectsOf(value).flatMap((condition) => {
    const [type, isTrue] = [textOf(condition.type), flagOf(condition.status)];
    if (!type) return [];
    return {
      type,
      status: isTrue === undefined ? 'Unknown' : isTrue ? 'True' : 'False',
      reason: textOf(condition.reason),
      message: textOf(condition.message),
      sinceMs: timeOf(condition.lastTransitionTime),
      heartbeatMs: timeOf(condition.lastHeartbeatTime),
    };
  });
}

/** Those of Kubernetes and of Helm, but not the copy of the whole object that `kubectl apply` keeps. */
export function keptAnnotations(all: Labels): Labels {
  return Object.fromEntries(
    Object.entries(all).filter(
      ([key, value]) => STEERING_ANNOTATION.test(key) && value.length <= MAX_ANNOTATION_LENGTH,
    ),
  );
}
