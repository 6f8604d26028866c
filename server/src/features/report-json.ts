// The report for programs. Fields may be added; none may be renamed or removed.
import type { Evidence } from '../analysis/evidence';
import { endingOf, hasTracesOff } from '../analysis/run';
import type { LogModel } from '../model/log-model';
import { clientsOf } from '../rules/describe-cluster';
import { summarise } from './summary';

const MAX_SLOWEST = 100;

export function jsonReport(model: LogModel, notices: readonly string[] = []): object {
  const { clock, totals, traces } = model;
  const slowest = traces.slowest.slice(0, MAX_SLOWEST);
  return {
    schemaVersion: 1,
    summary: summarise(model, model.findings),
    notices,
    omitted: { ...model.omitted, traces: traces.count - slowest.length },
    records: totals.records,
    start: clock.format(totals.startMs),
    end: clock.format(totals.endMs),
    durationMs: Math.round(totals.endMs - totals.startMs),
    runs: model.runs.map((run) => ({
      line: run.first.line + 1,
      column: run.first.column + 1,
      component: run.component ?? null,
      version: run.version ?? null,
      stream: run.stream || null,
      start: clock.format(run.startMs),
      end: clock.format(run.endMs),
      ending: endingOf(run),
      tracesOff: hasTracesOff(run),
    })),
    phases: model.phases.map((phase) => ({
      kind: phase.kind,
      name: phase.name,
      line: phase.start.line + 1,
      column: phase.start.column + 1,
      start: clock.format(phase.start.timeMs),
      durationMs: Math.round(phase.durationMs),
      silentMs: Math.round(phase.silentMs),
      open: phase.isOpen,
      overlapsNext: phase.overlapsNext,
      services: namesOf(phase.services),
      apiGroups: namesOf(phase.groups),
      helmReleases: namesOf(phase.releases),
    })),
    traces: {
      count: traces.count,
      slowest: slowest.map(({ name, label, client, totalMs, place }) => ({
        name,
        totalMs: Number(totalMs.toFixed(3)),
        line: place.line + 1,
        column: place.column + 1,
        label,
        client: client ?? null,
      })),
    },
    stalls: model.stalls.map((stall) => ({
      start: clock.format(stall.startMs),
      durationMs: Math.round(stall.endMs - stall.startMs),
      traces: stall.traces,
      line: stall.first.place.line + 1,
      column: stall.first.place.column + 1,
      requests: stall.requests,
      leaderElectionRequests: stall.leaderElections,
      clients: clientsOf(stall),
    })),
    webhooks: model.webhooks.map(({ name, failedOpen, failedClosed, denied, causes }) => ({
      name,
      failedOpen,
      failedClosed,
      denied,
      causes,
    })),
    findings: model.findings.map(
      ({ rule, severity, title, message, place, startMs, records, errorRecords, advice }) => ({
        rule: rule.id,
        severity,
        title,
        message,
        line: place.line + 1,
        column: place.column + 1,
        start: clock.format(startMs),
        records,
        errorRecords,
        nextStep: advice?.text ?? rule.nextStep,
        command: advice?.command ?? null,
      }),
    ),
  };
}

function namesOf(evidence: readonly Evidence[]): string[] {
  return [...new Set(evidence.map(({ name }) => name))];
}
