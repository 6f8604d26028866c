// The words that the outline, the lenses, the overview and the reports share.
import type { Phase } from '../analysis/phases';
import { endingOf, type Run, type RunEnding } from '../analysis/run';
import { joinParts } from '../words/phrases';
import { formatDuration, formatSecondOfDay } from '../words/time';

const ENDINGS: Record<RunEnding, string> = {
  shutdown: 'shut down',
  'failed-start': 'failed to start',
  died: 'died',
  abrupt: 'no shutdown logged',
  open: 'still running at its last record',
};

export function nameRun({ component, version, stream, pid }: Run): string {
  const isNamedByStream = stream !== '' && (!component || stream.includes(component));
  const name = isNamedByStream ? stream : joinParts([component, stream && `(${stream})`]);
  return joinParts([name || (pid > 0 ? `process ${pid}` : 'process'), version]);
}

export function describeEnding(run: Run): string {
  return ENDINGS[endingOf(run)];
}

export function describeRun(run: Run): string {
  const extent = Number.isNaN(run.startMs)
    ? []
    : [formatSecondOfDay(run.startMs), formatDuration(run.endMs - run.startMs)];
  return joinParts([...extent, describeEnding(run)], ' · ');
}

/** What to know before trusting a phase's length. */
export function caveatsOf({ isOpen, overlapsNext, silentMs }: Phase): string {
  return joinParts(
    [
      isOpen && 'open',
      overlapsNext && 'overlaps the next',
      silentMs > 0 && `${formatDuration(silentMs)} silent`,
    ],
    ', ',
  );
}

/** `29.1 s`, or `4 min 52 s (4 min 18 s silent)` */
export function describeLength(phase: Phase): string {
  const caveats = caveatsOf(phase);
  return `${formatDuration(phase.durationMs)}${caveats && ` (${caveats})`}`;
}

export function describePhase(phase: Phase): string {
  return joinParts([formatSecondOfDay(phase.start.timeMs), describeLength(phase)], ' · ');
}
