import type { Severity } from '../protocol';
import type { Rule } from './rule';

/** A rule from a team's own configuration. It is plain data, so that it can go to a worker. */
export interface TeamRule {
  readonly id: string;
  /** It explains every record whose message has this text. */
  readonly contains: string;
  readonly severity: Severity;
  readonly title: string;
  readonly meaning: string;
  readonly nextStep: string;
}

/** Findings of one rule that a team has decided to live with. */
export interface Ignore {
  readonly rule: string;
  /** Only those about this. `*` stands for any text. */
  readonly subject?: string | undefined;
  readonly reason: string;
}

export function asRule({ id, severity, title, meaning, nextStep }: TeamRule): Rule {
  return { id, severity, title, meaning, nextStep, sample: '', role: 'team' };
}
