// One run's records, parted by its silences.
import type { Place, RecordRow, Table } from '../../store/table';
import { endOfSecond, MINUTE_MS } from '../../text/time';
import { MAX_INSTALL_WAIT_MS, type RunEvidence } from './evidence';
import type { Run } from '../run';

export interface Burst {
  readonly start: Place;
  readonly endMs: number;
  /** It begins where the wait for an install runs out, rather than after a silence. */
  readonly isAfterWait: boolean;
  /** It holds nothing but registrations of API groups, as a periodic resync does. */
  readonly onlyRegisters: boolean;
}

/** A stretch in which a run logged nothing. */
export interface Silence {
  readonly before: Place;
  readonly durationMs: number;
}

export const MIN_SILENCE_MS = MINUTE_MS;

export function findBursts(
  records: Table<RecordRow>,
  { first, spans }: Pick<Run, 'first' | 'spans'>,
  { additions, registrations }: Pick<RunEvidence, 'additions' | 'registrations'>,
): Burst[] {
  let current = { start: first, endMs: first.timeMs, isAfterWait: false, onlyRegisters: false };
  const bursts = [current];
  let [addition, registration, waitEndMs] = [0, 0, Infinity];
  for (const { from, to } of spans) {
    for (let ordinal = from, record; ordinal < to && (record = records.at(ordinal)); ordinal += 1) {
      if (record.kind !== 'klog') continue;
      const { timeMs } = record;
      const isAfterWait = timeMs >= waitEndMs;
      if (isAfterWait) waitEndMs = Infinity;
      if (isAfterWait || Math.abs(timeMs - current.endMs) >= MIN_SILENCE_MS)
        bursts.push((current = { start: record, endMs: timeMs, isAfterWait, onlyRegisters: true }));
      else if (!(timeMs <= current.endMs)) current.endMs = timeMs;

      if (registrations[registration] === ordinal) registration += 1;
      else current.onlyRegisters = false;
      if (additions[addition] !== ordinal) continue;
      addition += 1;
      waitEndMs = endOfSecond(timeMs + MAX_INSTALL_WAIT_MS);
    }
  }
  return bursts;
}

export function silencesBetween(bursts: readonly Burst[]): Silence[] {
  return bursts
    .map(({ start }, index) => ({
      before: start,
      durationMs: start.timeMs - (bursts[index - 1]?.endMs ?? NaN),
    }))
    .filter(({ durationMs }) => durationMs >= MIN_SILENCE_MS);
}
