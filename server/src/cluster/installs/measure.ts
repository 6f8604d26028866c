// Gives each install one length: its CI task's, else its pods' from creation to readiness, else the log's.
import { max, min } from 'd3-array';
import { MAX_INSTALL_WAIT_MS } from '../../analysis/phases/evidence';
import { commonPrefix, withoutGenericEnding, wordsOf } from '../../analysis/phases/install-words';
import type { Phase } from '../../analysis/phases/phases';
import { withoutGeneratedSuffix } from '../../facts/generated-names';
import type { Basis } from '../../protocol';
import type { TimedPhase, Interval, Length } from './timed-phase';
import { onClustersClock, type Creation } from './console-clock';
import type { Launch } from './launches';
import { partsOf } from './parts';
import { matchInstalls, type Match } from './matching';
import type { InstallTask } from './tasks';

export interface InstallSources {
  readonly tasks: readonly InstallTask[];
  readonly phases: readonly Phase[];
  readonly launches: readonly Launch[];
  /** When the objects were taken. */
  readonly collectedMs: number;
}

interface Extent extends Interval {
  readonly isOpen: boolean;
}

/** Each task and each pod is compared with each install. Past this, installs are measured by the log alone. */
const MAX_COMPARISONS = 20_000_000;
const NO_LENGTHS: TimedPhase['lengths'] = {};

/** In file order, or in the order of time where more than logs have measured them. */
export function timePhases({ tasks, phases, launches, collectedMs }: InstallSources): TimedPhase[] {
  const logged = phases.filter(({ kind }) => kind === 'install');
  const isTooLarge = (tasks.length + logged.length) * (tasks.length + launches.length) > MAX_COMPARISONS;
  const matches = isTooLarge
    ? matchInstalls([], logged, [], NaN)
    : matchInstalls(onClustersClock(tasks, creationsOf(logged, launches)), logged, launches, collectedMs);
  const taskStartsMs = matches.flatMap(({ task }) => task?.startMs ?? []);
  const all = [
    ...matches.flatMap((match) => measure(match, collectedMs, taskStartsMs) ?? []),
    ...phases.filter(({ kind }) => kind !== 'install').map((phase) => measureOtherPhase(phase, taskStartsMs)),
  ].sort((a, b) => a.place.ordinal - b.place.ordinal);
  return all.some(({ basis }) => basis !== 'log') ? all.sort((a, b) => a.startMs - b.startMs || 0) : all;
}

function creationsOf(phases: readonly Phase[], launches: readonly Launch[]): Creation[] {
  return [
    ...phases.map(({ name, start }) => ({ name, timeMs: start.timeMs })),
    ...launches.map(({ name, startMs }) => ({ name, timeMs: startMs })),
  ];
}

/** A start-up, or any other phase that only a log shows. */
function measureOtherPhase(phase: Phase, taskStartsMs: readonly number[]): TimedPhase {
  const { kind, name, start: place } = phase;
  const { durationMs, isOpen } = lengthOf(extentInLog(phase, kind === 'bootstrap' ? taskStartsMs : []));
  return {
    kind,
    name,
    basis: 'log',
    place,
    startMs: place.timeMs,
    durationMs,
    isOpen,
    hasFailed: false,
    parts: [],
    phases: [phase],
    lengths: NO_LENGTHS,
  };
}

function measure(match: Match, collectedMs: number, taskStartsMs: readonly number[]): TimedPhase | undefined {
  const { task, phases, launches } = match;
  const [phase] = phases;
  const pods = extentOfPods(launches, collectedMs);
  const extent = task ?? pods ?? (phase && extentInLog(phase, taskStartsMs));
  const place = phase?.start ?? task?.place ?? launches[0]?.place;
  if (!extent || !place) return undefined;
  const basis: Basis = task ? 'task' : pods ? 'pods' : 'log';
  const { durationMs, isOpen } = lengthOf(extent);
  return {
    kind: 'install',
    name: nameOf(match),
    basis,
    place,
    startMs: extent.startMs,
    durationMs,
    isOpen,
    hasFailed: !!task?.hasFailed,
    parts: partsOf(extent, launches, isOpen),
    phases,
    lengths: basis === 'log' ? NO_LENGTHS : { task: task && lengthOf(task), pods: pods && lengthOf(pods) },
  };
}

/** `rabbitmq-nova`, for the pod `rabbitmq-nova-server-0` of a task in the role `rabbitmq`. */
function nameOf({ name, task, launches }: Match): string {
  if (!task || task.isChart) return name;
  const shared = withoutGenericEnding(
    commonPrefix(launches.map((launch) => wordsOf(withoutGeneratedSuffix(launch)))),
  );
  return shared.startsWith(`${name}-`) ? shared : name;
}

/** A status keeps only the last time that a pod became ready, so a late one is that of a restart. */
function extentOfPods(launches: readonly Launch[], collectedMs: number): Extent | undefined {
  const [startMs, endMs] = [min(launches, (one) => one.startMs), max(launches, (one) => one.endMs)];
  if (startMs === undefined || endMs === undefined) return undefined;
  const isOpen = endMs === Infinity;
  const isLate = launches.some(
    (one) => one.kind === 'Pod' && one.endMs < Infinity && one.endMs - one.startMs > MAX_INSTALL_WAIT_MS,
  );
  if (isLate || (isOpen && !(collectedMs >= startMs))) return undefined;
  return { startMs, endMs: isOpen ? collectedMs : endMs, isOpen };
}

/** The log lets a wait run on to the next install that it shows, but a task may have begun one that it does not. */
function extentInLog(phase: Phase, taskStartsMs: readonly number[]): Extent {
  const startMs = phase.start.timeMs;
  const endMs = startMs + phase.durationMs;
  const nextMs = taskStartsMs.find((timeMs) => timeMs >= startMs + phase.evidenceMs && timeMs < endMs);
  return { startMs, endMs: nextMs ?? endMs, isOpen: phase.isOpen && nextMs === undefined };
}

function lengthOf({ startMs, endMs, isOpen }: Extent): Length {
  return { durationMs: endMs - startMs || 0, isOpen };
}
