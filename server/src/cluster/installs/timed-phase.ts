// A phase, measured by the best of what saw it. Times are on the bundle's axis.
import type { Phase } from '../../analysis/phases/phases';
import type { Basis, PartKind, PhaseKind } from '../../protocol';
import type { Place } from '../../store/table';

export interface Interval {
  readonly startMs: number;
  readonly endMs: number;
}

export interface Length {
  readonly durationMs: number;
  /** It lasted at least this long: it failed, or what saw it ends first. */
  readonly isOpen: boolean;
}

export interface Part extends Interval {
  readonly kind: PartKind;
  /** `namespace/name` of the pod or the Job. */
  readonly about: string | undefined;
}

export interface TimedPhase extends Length {
  readonly kind: PhaseKind;
  readonly name: string;
  readonly basis: Basis;
  /** Its first record in the API server's log, or else its task's or its first pod's. */
  readonly place: Place;
  readonly startMs: number;
  /** Its task stopped the job. */
  readonly hasFailed: boolean;
  /** In order. They cover an install, and do not overlap. */
  readonly parts: readonly Part[];
  /** What the API servers' logs show of it, the best match first. */
  readonly phases: readonly Phase[];
  /** By its task and by its pods, so that it can be set against a run that has only one of them. */
  readonly lengths: { readonly task?: Length | undefined; readonly pods?: Length | undefined };
}

/** The API keeps whole seconds, and two machines' clocks differ by about as much. */
export const CLOCK_SLACK_MS = 1500;
