// What objects of every kind have. They are flat, plain data, since they cross worker threads.
//
// Throughout, `undefined` means that the view does not show a field. A field that is shown and unset is an empty list,
// an empty map, '' or false. Times are since the epoch; `…AgeMs` counts back from when the view was taken.

/** A `document` is JSON or YAML from a cluster, and a `manifest` one that was written for it. A `mention` is a line of another object. */
export type View = 'document' | 'description' | 'row' | 'mention' | 'manifest';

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
