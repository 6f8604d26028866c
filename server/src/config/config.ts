import type { Settings } from '../protocol';
import type { Ignore, TeamRule } from '../rules/team-rule';
import { UserError } from '../user-error';

/** What a team's `.kube-klog.json` says. It is plain data. */
export interface Config {
  readonly path: string | undefined;
  readonly rules: Settings['rules'];
  readonly ignores: readonly Ignore[];
  /** Absolute paths. */
  readonly baselines: readonly string[];
  readonly teamRules: readonly TeamRule[];
  /** Nearer files that did not apply, since they are inside the input. */
  readonly passedOver?: readonly string[];
}

export const NO_CONFIG: Config = { path: undefined, rules: {}, ignores: [], baselines: [], teamRules: [] };

export class ConfigError extends UserError {
  constructor(
    message: string,
    readonly path: string,
    /** From 1. A file that cannot be read at all is wrong at its first line. */
    readonly line = 1,
  ) {
    super(message);
  }
}
