// A console names no zone, but a task and the cluster share an event: the creation of what it installs.
import { greatest, rollups } from 'd3-array';
import { HOUR_MS, MINUTE_MS } from '../../text/time';
import { EXTENDS_NAME, likenessOf } from './names';
import type { InstallTask } from './tasks';
import { CLOCK_SLACK_MS } from './timed-phase';

export interface Creation {
  readonly name: string;
  readonly timeMs: number;
}

const ZONE_STEP_MS = 15 * MINUTE_MS;
const MAX_ZONE_MS = 14 * HOUR_MS;

/** Moves the tasks by the zone that puts the most of their namesakes inside them, unless any are there already. */
export function onClustersClock(
  tasks: readonly InstallTask[],
  creations: readonly Creation[],
): readonly InstallTask[] {
  const shifts = tasks.flatMap(({ name, startMs, endMs }) =>
    creations.flatMap((creation) => {
      const lowMs = creation.timeMs - endMs - CLOCK_SLACK_MS;
      const highMs = creation.timeMs - startMs + CLOCK_SLACK_MS;
      const shiftMs = lowMs <= 0 && highMs >= 0 ? 0 : Math.floor(highMs / ZONE_STEP_MS) * ZONE_STEP_MS;
      const fits = shiftMs >= lowMs && Math.abs(shiftMs) <= MAX_ZONE_MS;
      return fits && likenessOf(name, creation.name) >= EXTENDS_NAME ? shiftMs : [];
    }),
  );
  const votes = rollups(
    shifts,
    ({ length }) => length,
    (shiftMs) => shiftMs,
  );
  const [shiftMs = 0] = shifts.includes(0) ? [] : (greatest(votes, ([, count]) => count) ?? []);
  return tasks.map((task) => ({ ...task, startMs: task.startMs + shiftMs, endMs: task.endMs + shiftMs }));
}
