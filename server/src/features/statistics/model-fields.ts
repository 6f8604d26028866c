// The fields of a record that only the whole log can tell.
import { group } from 'd3-array';
import { formatDateTime } from '../../analysis/calendar';
import { logAt, writerOf } from '../../analysis/logs';
import type { Phase } from '../../analysis/phases/phases';
import type { Span } from '../../analysis/run';
import type { LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import type { LogRecord } from '../../scan/record';
import { MINUTE_MS } from '../../text/time';
import { sourceOf } from '../../model/record-source';
import { holdsOrdinal } from '../segments';

/** A journal holds several components, so the record's process is asked before its log. */
export function componentOf(record: LogRecord, model: LogModel): string | undefined {
  const known = spanAt(runSpansOf(model), record)?.run.component;
  const source = known ? undefined : sourceOf(model, record);
  return source?.isOneOfMany
    ? (source.container ?? source.unit)
    : (known ?? (source && writerOf(source.log)));
}

export function phaseOf(record: LogRecord, model: LogModel): string | undefined {
  const { kind, ordinal } = record;
  const spans = runSpansOf(model);
  // Other output goes with the process that wrote before it.
  const span = kind === 'text' || kind === 'formatted' ? logAt(spans, ordinal) : spanAt(spans, record);
  return span?.phases.find((phase) => holdsOrdinal(phase, ordinal))?.name;
}

/** `2026-07-29 15:44` */
export function minuteOf({ ordinal }: LogRecord, model: LogModel): string | undefined {
  const minute = Math.floor((model.records.at(ordinal)?.timeMs ?? NaN) / MINUTE_MS);
  const names = minuteNamesOf(model);
  if (!names.has(minute))
    names.set(minute, formatDateTime(model.calendar, minute * MINUTE_MS)?.slice(0, -':00.000'.length));
  return names.get(minute);
}

const minuteNamesOf = memoise<LogModel, Map<number, string | undefined>>(() => new Map());

const runSpansOf = memoise(({ runs, phases }: LogModel) => {
  const byRun = group(phases, ({ run }) => run);
  return runs
    .flatMap((run) => {
      const own: readonly Phase[] = byRun.get(run) ?? [];
      return run.spans.map((span) => ({ ...span, run, phases: own }));
    })
    .sort((a, b) => a.from - b.from);
});

function spanAt<Found extends Span>(spans: readonly Found[], { ordinal }: LogRecord): Found | undefined {
  const span = logAt(spans, ordinal);
  return span && ordinal < span.to ? span : undefined;
}
