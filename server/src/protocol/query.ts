/** Which records a view or the `filter` command keeps. Every condition that is given must hold. */
export interface Query {
  /** This level and worse, by the record's own letter or by its rule. */
  readonly level?: 'info' | 'warning' | 'error' | 'fatal';
  /** Every phase of this name, or the one phase with this id. */
  readonly phase?: string | number;
  readonly findingId?: number;
  /** A time as a person types it, or one from the overview, which also takes in the traces that overlap it. */
  readonly since?: string | number;
  readonly until?: string | number;
  readonly source?: string;
  readonly contains?: string;
  /** For a reader who gets only masked text: `contains` cannot spell a credential out, nor a line be taken out of a key. */
  readonly hidesCredentials?: boolean;
  /** Such as `3s` or `500ms`. */
  readonly slowerThan?: string;
  readonly hideRoutine?: boolean;
  /** A component, container or unit. */
  readonly component?: string;
  /** These files of a bundle. */
  readonly paths?: readonly string[];
  /** What these pods wrote, each as `namespace/name`. One file may hold the logs of many. */
  readonly pods?: readonly string[];
  /** An entity: `KIND/NAMESPACE/NAME`, `KIND/NAME`, `NAMESPACE/NAME`, `NAME` or an image. */
  readonly about?: string;
  /** The records of this rule's findings. */
  readonly rule?: string;
  readonly requests?: boolean;
  /** The value of each of these fields of the statistics, or null where a record has none. */
  readonly fields?: Readonly<Record<string, string | null>>;
  /** Those whose message no good run has. */
  readonly newMessages?: boolean;
}
