import type { TraceSummary } from '../analysis/trace-clusters';
import type { Tally } from '../analysis/traces';
import type { LogModel } from '../model/log-model';
import type { Overview, OverviewItem, OverviewTally, Settings } from '../protocol';
import { storageStall } from '../rules/catalogue/storage-stall';
import { nameTrace, titleOfStall } from '../rules/describe-cluster';
import type { Place } from '../scan/entry';
import { formatDuration } from '../words/time';
import { countFindings, findingsInForce } from './findings-in-force';
import { describeLength, describeRun, nameRun } from './labels';
import { positionOf } from './log-document';
import { phaseFinder, runIdOf } from './segments';
import { summarise } from './summary';

const MAX_TALLIES = 12;

export function overview(model: LogModel, settings: Settings): Overview {
  const { totals, traces, omitted } = model;
  const findings = findingsInForce(model, settings);
  const phaseAt = phaseFinder(model);
  const { epochOffsetMs } = model.clock;
  // An `Error:` line before the first record has no time of its own.
  const toEpoch = (timeMs: number): number =>
    epochOffsetMs + ([timeMs, totals.startMs].find(Number.isFinite) ?? 0);
  const item = (
    place: Place,
    label: string,
    detail: string,
    startMs: number,
    durationMs: number,
  ): OverviewItem => ({
    ...positionOf(place),
    label,
    detail,
    startMs: toEpoch(startMs),
    durationMs: durationMs || 0,
  });
  const traceItem = (trace: TraceSummary, label = nameTrace(trace)): OverviewItem =>
    item(
      trace.place,
      label,
      formatDuration(trace.totalMs),
      trace.place.timeMs - trace.totalMs,
      trace.totalMs,
    );
  const tallies = (byName: ReadonlyMap<string, Tally>): OverviewTally[] =>
    [...byName]
      .sort((a, b) => b[1].count - a[1].count)
      .slice(0, MAX_TALLIES)
      .map(([name, { count, slowest }]) => ({ ...traceItem(slowest, name), count }));

  return {
    summary: summarise(model, findings),
    startMs: toEpoch(totals.startMs),
    endMs: toEpoch(totals.endMs),
    lastLine: model.lastLine,
    isFlattened: totals.isFlattened,
    runs: model.runs.map((run) => ({
      ...item(run.first, nameRun(run), describeRun(model, run), run.startMs, run.endMs - run.startMs),
      id: runIdOf(run),
    })),
    phases: model.phases.map((phase) => ({
      ...item(phase.start, phase.name, describeLength(phase), phase.start.timeMs, phase.durationMs),
      id: phase.start.ordinal,
      runId: runIdOf(phase.run),
      kind: phase.kind,
      length: formatDuration(phase.durationMs),
      isOpen: phase.isOpen,
    })),
    findings: findings.map(({ place, title, rule, startMs, endMs, severity, message, run }) => ({
      ...item(place, title, rule.id, startMs, endMs - startMs),
      id: place.ordinal,
      severity,
      isStall: rule === storageStall,
      message,
      phaseId: phaseAt(run, place.ordinal)?.start.ordinal,
    })),
    findingCounts: countFindings(model, findings),
    stalls: (settings.rules[storageStall.id] === 'off' ? [] : model.stalls).map((stall) =>
      item(stall.first.place, titleOfStall(stall), '', stall.startMs, stall.endMs - stall.startMs),
    ),
    traces: traces.slowest.map((trace) => traceItem(trace)),
    byClient: tallies(traces.byClient),
    byResource: tallies(traces.byResource),
    rate: {
      bucketMs: totals.bucketMs,
      buckets: [...totals.buckets.values()].map(({ first, warnings, errors }) => ({
        ...positionOf(first),
        startMs: toEpoch(first.timeMs),
        warnings,
        errors,
      })),
    },
    omitted: {
      phases: omitted.phases,
      findings: omitted.findings,
      traces: traces.count - traces.slowest.length,
    },
  };
}
