// The words that the outline, the lenses, the overview and the reports share.
import { isInferred } from '../analysis/phases/phase-lengths';
import type { Phase } from '../analysis/phases/phases';
import { endingOf, type Run, type RunEnding } from '../analysis/run';
import type { LogModel } from '../model/log-model';
import { joinParts } from '../text/phrases';
import { formatDuration, SECOND_MS } from '../text/time';
import { phrasingOf } from './phrasing';

const ENDINGS: Record<RunEnding, string> = {
  shutdown: 'shut down',
  'failed-start': 'failed to start',
  died: 'died',
  abrupt: 'no shutdown logged',
  open: 'still running at its last record',
};

/** `15:44:41`, for labels that have little room. */
export function formatMoment(model: LogModel, timeMs: number): string {
  return phrasingOf(model).time(timeMs).slice(0, -'.000'.length);
}

export function nameRun({ component, version, stream, pid }: Run): string {
  const isNamedByStream = stream !== '' && (!component || stream.includes(component));
  const name = isNamedByStream ? stream : joinParts([component, stream && `(${stream})`]);
  return joinParts([name || (pid > 0 ? `process ${pid}` : 'process'), version]);
}

export function describeEnding(run: Run): string {
  return ENDINGS[endingOf(run)];
}

export function describeRun(model: LogModel, run: Run): string {
  const extent = Number.isNaN(run.startMs)
    ? []
    : [formatMoment(model, run.startMs), formatDuration(run.endMs - run.startMs)];
  return joinParts([...extent, describeEnding(run)], ' · ');
}

/** What to know before trusting a phase's length. */
export function caveatsOf(phase: Phase): string {
  const { kind, isOpen, overlapsNext, during, evidenceMs, waitMs } = phase;
  const wasNotAwaited = kind === 'install' && !isOpen && waitMs > 0 && evidenceMs + waitMs < SECOND_MS;
  return joinParts(
    [
      isOpen && 'open',
      during === undefined ? overlapsNext && 'overlaps the next' : `during ${during}`,
      wasNotAwaited && 'the next began at once, so it may have taken longer',
      describeSilence(phase),
    ],
    ', ',
  );
}

function describeSilence({ silentMs, waitMs }: Phase): string | undefined {
  if (silentMs === 0) return undefined;
  return Math.abs(silentMs - waitMs) < SECOND_MS ? 'a silent wait' : `silent for ${formatDuration(silentMs)}`;
}

/** `13 ms + 2 min 34 s wait`, or `2.9 s` where there is no wait. */
export function formatLength({ evidenceMs, waitMs }: Phase): string {
  return joinParts([formatEvidence(evidenceMs), waitMs >= 1 && `${formatDuration(waitMs)} wait`], ' + ');
}

/** The records of one request are microseconds apart, which measures nothing. */
export function formatEvidence(evidenceMs: number): string {
  return formatDuration(evidenceMs < 1 ? 0 : evidenceMs);
}

/** `34.2 s + 4 min 52 s wait (silent for 4 min 18 s)` */
export function describeLength(phase: Phase): string {
  const caveats = caveatsOf(phase);
  return `${formatLength(phase)}${caveats && ` (${caveats})`}`;
}

/** An install's two lengths in sentences, for where there is room. */
export function explainLength(phase: Phase): string | undefined {
  if (!isInferred(phase)) return undefined;
  const { evidenceMs, waitMs, during, isOpen } = phase;
  const wait = formatDuration(waitMs);
  return joinParts([
    evidenceMs < 1 ? 'Its evidence is one moment.' : `Its evidence spans ${formatDuration(evidenceMs)}.`,
    during !== undefined && `The time after it counts for ${during}, which was still being installed.`,
    waitMs >= 1 && (isOpen ? `A wait of at least ${wait} follows.` : `A wait of ${wait} follows.`),
    'The log does not say when it was ready.',
  ]);
}

export function describePhase(model: LogModel, phase: Phase): string {
  return joinParts(
    [formatMoment(model, phase.start.timeMs), !model.isExcerpt && describeLength(phase)],
    ' · ',
  );
}
