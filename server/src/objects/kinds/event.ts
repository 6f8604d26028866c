import type { Common } from '../parts/common';

export interface InvolvedObject {
  /** '' where a description does not tell its kind. */
  readonly kind: string;
  readonly namespace?: string;
  /** '' in rows that were pasted without their description. */
  readonly name: string;
  readonly uid?: string;
  readonly fieldPath?: string;
  readonly container?: string;
}

/** Only a document gives its name: elsewhere that is ''. */
export interface Event extends Common<'Event'> {
  readonly about: InvolvedObject;
  /** `Normal` or `Warning` */
  readonly type: string;
  readonly reason: string;
  readonly message: string;
  /** The component that reported it, and its node. */
  readonly source?: string;
  readonly host?: string;
  readonly count?: number;
  readonly firstMs?: number;
  readonly lastMs?: number;
  readonly firstAgeMs?: number;
  readonly lastAgeMs?: number;
}
