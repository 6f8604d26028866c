// Which task, which phases of the log, and which pods and Jobs are one install.
import { greatest, group, max } from 'd3-array';
import { MAX_INSTALL_WAIT_MS } from '../../analysis/phases/evidence';
import type { Phase } from '../../analysis/phases/phases';
import { HOUR_MS, SECOND_MS } from '../../text/time';
import { CLOCK_SLACK_MS, type Interval } from './timed-phase';
import type { Launch } from './launches';
import { EXTENDS_NAME, likenessOf } from './names';
import type { InstallTask } from './tasks';

/** All that was seen of one install. */
export interface Match {
  readonly name: string;
  readonly task: InstallTask | undefined;
  readonly phases: Phase[];
  readonly launches: Launch[];
}

/** A chart's pods follow its first Service, and each hook the one before, within this time. */
const MAX_PAUSE_MS = 30 * SECOND_MS;
/** Pods that are older were not installed by the run that collected them. */
const MAX_RUN_MS = 3 * HOUR_MS;

export function matchInstalls(
  tasks: readonly InstallTask[],
  phases: readonly Phase[],
  launches: readonly Launch[],
  collectedMs: number,
): Match[] {
  const byTask = tasks.map((task): Match => ({ name: task.name, task, phases: [], launches: [] }));
  const byLog: Match[] = [];
  const latestByName = new Map<string, Match>();
  for (const phase of phases) {
    const home = taskOfPhase(phase, byTask);
    const known = home ?? latestByName.get(phase.name);
    if (known && (home ?? isSeenByAnother(phase, known))) known.phases.push(phase);
    else {
      const match = { name: phase.name, task: undefined, phases: [phase], launches: [] };
      byLog.push(match);
      latestByName.set(phase.name, match);
    }
  }
  for (const match of byLog) match.phases.sort((a, b) => b.evidenceMs - a.evidenceMs);
  const homeless = launches.filter((launch) => {
    const home = namesakeOf(launch, byTask) ?? namesakeOf(launch, byLog);
    home?.launches.push(launch);
    return !home;
  });
  for (const { task, name, phases, launches } of byTask) {
    phases.sort((a, b) => likenessOf(name, b.name) - likenessOf(name, a.name));
    // Tasks run one at a time, so a chart whose pods are named otherwise is known by when they came.
    if (task?.isCertain && launches.length === 0)
      for (const one of homeless) if (isIn(task, one.startMs)) launches.push(one);
  }
  const claimed = new Set(byTask.flatMap((match) => match.launches));
  const recent = homeless.filter(
    (launch) => !claimed.has(launch) && collectedMs - launch.startMs <= MAX_RUN_MS,
  );
  return [
    ...byTask.filter(({ task, phases, launches }) => task?.isCertain || phases.length + launches.length > 0),
    ...byLog,
    ...releasesOf(recent),
  ];
}

/** Several API servers may each see a part of one install. */
function isSeenByAnother({ run, start }: Phase, { phases }: Match): boolean {
  return phases.every(
    (other) =>
      other.run.unit !== run.unit &&
      Math.abs(other.start.timeMs - start.timeMs) <= other.evidenceMs + MAX_PAUSE_MS,
  );
}

/** A phase may begin long before its task, with the Service of a database that was made for it. */
function taskOfPhase(
  { name, start: { timeMs }, evidenceMs }: Phase,
  matches: readonly Match[],
): Match | undefined {
  const scoreOf = ({ task, name: taskName }: Match): number => {
    if (!task) return 0;
    const likeness = likenessOf(name, taskName);
    const overlaps =
      timeMs <= task.endMs + CLOCK_SLACK_MS && timeMs + evidenceMs >= task.startMs - CLOCK_SLACK_MS;
    if (overlaps && likeness > 0) return (task.isCertain ? 20 : 10) + likeness;
    // An operator may create a chart's Services after its task has ended.
    if (task.isCertain && likeness >= EXTENDS_NAME) return likeness;
    return task.isCertain && isIn(task, timeMs) ? 1 : 0;
  };
  return best(matches, scoreOf);
}

function namesakeOf(launch: Launch, matches: readonly Match[]): Match | undefined {
  const ownNames = [launch.release ?? '', launch.name].filter(Boolean);
  return best(matches, (match) => {
    if (!isDue(launch, match)) return 0;
    const services = match.phases.flatMap((phase) => phase.services);
    const isInNamespace = services.some(({ name }) => name.startsWith(`${launch.namespace}/`));
    const names = [match.name, ...match.phases.map(({ name }) => name)];
    const likeness = max(names.flatMap((name) => ownNames.map((own) => likenessOf(name, own)))) ?? 0;
    if (!match.task && services.length > 0 && !isInNamespace) return 0;
    // `ledger-db-0` is `ledger-db`'s rather than `ledger`'s.
    const length = likeness >= EXTENDS_NAME ? Math.min(match.name.length, 99) / 100 : 0;
    return likeness + length || (match.name === launch.namespace ? 1 : 0);
  });
}

/** Launches come in the order of their creation. One that follows a pause is a replacement or a scale-up. */
function isDue({ startMs }: Launch, { task, phases: [phase], launches }: Match): boolean {
  if (task) return isIn(task, startMs);
  if (!phase || startMs < phase.start.timeMs - MAX_PAUSE_MS) return false;
  const busyUntilMs =
    max([phase.start.timeMs + phase.evidenceMs, ...launches.map(({ endMs }) => endMs)]) ?? NaN;
  return (
    startMs <=
    Math.min(busyUntilMs + MAX_PAUSE_MS, phase.start.timeMs + phase.evidenceMs + MAX_INSTALL_WAIT_MS)
  );
}

function releasesOf(launches: readonly Launch[]): Match[] {
  const byRelease = group(launches, ({ release, namespace }) => release && `${namespace}/${release}`);
  return [...byRelease.values()].flatMap((own) => {
    const name = own[0]?.release;
    let busyUntilMs = Infinity;
    const together = own.filter(({ startMs, endMs }, index) => {
      if (startMs > busyUntilMs + MAX_PAUSE_MS) return false;
      busyUntilMs = index === 0 ? endMs : Math.max(busyUntilMs, endMs);
      return true;
    });
    return name ? { name, task: undefined, phases: [], launches: together } : [];
  });
}

function isIn({ startMs, endMs }: Interval, timeMs: number): boolean {
  return timeMs >= startMs - CLOCK_SLACK_MS && timeMs <= endMs + CLOCK_SLACK_MS;
}

function best(matches: readonly Match[], scoreOf: (match: Match) => number): Match | undefined {
  const found = greatest(matches, scoreOf);
  return found && scoreOf(found) > 0 ? found : undefined;
}
