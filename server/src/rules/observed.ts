// What a rule is shown of a fault, to say what it breaks and what it follows from.
import type { Entity } from '../cluster/entity';
import type { Subject } from '../facts/subject';
import type { Place } from '../store/table';

export interface Observed {
  /** What suffers from it, or else the process that logged it. */
  readonly entity: Entity;
  /** What is at fault, such as an image. */
  readonly subject: Subject | undefined;
  readonly quotation: Quotation;
}

/** Of the first record that gives a reason, if any does. */
export interface Quotation {
  readonly text: string;
  readonly reason: string | undefined;
  readonly place: Place;
  /** `dispatcher.go:210` */
  readonly source?: string | undefined;
  /** The Service that it names in a URL. */
  readonly service?: Subject | undefined;
}
