// What every format but klog's is read into: a level, a time, a message and fields.
import type { Level } from '../header';
import type { Stamp } from '../time/stamp';

export interface Entry {
  /** The name of its format. */
  readonly form: string;
  readonly level: Level;
  /** Some programs leave the time to their container runtime. */
  readonly stamp: Stamp | undefined;
  readonly source: string;
  readonly text: string;
  /** ` key="value"` for each field, as in a structured klog record. */
  readonly pairs: string;
  readonly continues: Continues;
  /** It has nothing but the prefix that its logger also puts before each line of a stack. */
  readonly isBare?: boolean;
}

/** What may follow on further lines: nothing, a stack, or the rest of an error's message as well. */
export type Continues = 'never' | 'stack' | 'text';

const NAMES: Record<Level, string> = {
  info: 'trace trce trc debug dbug dbg verbose fine finer finest config info inf information informational notice note system log',
  warning: 'warn wrn warning',
  // Most programs live on after "critical".
  error: 'error err erro eror fail severe dpanic crit critical alert',
  fatal: 'fatal fata ftl panic emerg emergency',
};
const LEVELS_BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([level, names]) =>
    names
      .split(' ')
      .flatMap((name) => [name, name.toUpperCase()].map((key) => [key, level as Level] as const)),
  ),
);
/** How zap writes logr's verbosities from 2 up, and PostgreSQL and Go's slog theirs. */
const VERBOSE_LEVEL = /^(?:level\(-\d+\)|debug[+-]?\d)$/i;

export function levelNamed(name: string): Level | undefined {
  const level = LEVELS_BY_NAME.get(name) ?? LEVELS_BY_NAME.get(name.toLowerCase());
  return level ?? (VERBOSE_LEVEL.test(name) ? 'info' : undefined);
}
