// A bundle's logs, gathered into a lane for each container or unit.
import { extent, group, groups, max, min, pairs, sort, sum } from 'd3-array';
import { writerOf, type BundledLog } from '../../analysis/logs';
import { hasExited, type Run } from '../../analysis/run';
import { ordinalsOf } from '../../diagnosis/finding';
import { logOf, stallOf, type LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import type { Overview, OverviewLane } from '../../protocol';
import { countOf, joinParts } from '../../text/phrases';
import { listedFindings, listedLogs, listedRuns } from '../budgets';
import { describeRun, nameRun } from '../labels';
import { itemMaker, toEpoch } from './items';

type Mark = OverviewLane['marks'][number] & { readonly lane: string; readonly rank: number };

const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet'];
/** Objects and a job's output are no component, but findings stand in them too. */
const STATEMENTS = 'Pods, Events and jobs';
const MAX_MARKS = 5000;

export function lanesOf(model: LogModel): OverviewLane[] {
  const item = itemMaker(model);
  const marks = group(marksOf(model), ({ lane }) => lane);
  const runs = group(listedRuns(model), ({ first }) => laneAt(model, first.ordinal));
  const listed = new Set(listedLogs(model));
  const shown = model.logs.filter((log) => log.to > log.from && (listed.has(log) || marks.has(laneOf(log))));

  const lanes = groups(shown, (log) => laneOf(log)).flatMap(([key, logs]) => {
    const [first] = logs;
    const count = sum(logs, ({ totals }) => totals.count);
    // Plain text has nothing to put on a clock.
    if (!first || !(marks.has(key) || logs.some(hasTimedRecords))) return [];
    const startMs = min(logs, ({ totals }) => totals.startMs) ?? NaN;
    const endMs = max(logs, ({ totals }) => totals.endMs) ?? NaN;
    const name = nameOf(first);
    const detail = first.isLog ? `${countOf(count, 'record')} in ${first.path}` : first.path;
    const ownRuns = first.isLog ? (runs.get(key) ?? []) : [];
    const restarts = restartsAmong(ownRuns);
    const lane: OverviewLane = {
      ...item(model.records.placeAt(first.from), name, detail, startMs, endMs - startMs),
      site: siteOf(first),
      isControlPlane: CONTROL_PLANE.includes(name),
      runs: ownRuns
        .filter(({ startMs }) => Number.isFinite(startMs))
        .map((run) => ({
          ...item(run.first, nameRun(run), describeRun(model, run), run.startMs, run.endMs - run.startMs),
          isRestart: restarts.has(run),
          hasFailed: hasExited(run),
        })),
      marks: marks.get(key) ?? [],
    };
    return { lane, rank: marks.get(key)?.[0]?.rank ?? Infinity };
  });
  return sort(
    lanes,
    ({ rank }) => rank,
    ({ lane }) => (lane.isControlPlane ? CONTROL_PLANE.indexOf(lane.label) : Infinity),
    ({ lane }) => !lane.runs.some(({ isRestart }) => isRestart),
    ({ lane }) => lane.label,
  ).map(({ lane }) => lane);
}

/**
 * The time that klog covers, and what lies near it, as when a job fails a little after the last record.
 * A status from days before or after would squeeze all else together.
 */
export function clockOf(
  model: LogModel,
  lanes: readonly OverviewLane[],
): Pick<Overview, 'startMs' | 'endMs'> {
  const { totals } = model;
  const [fromMs, toMs] = [toEpoch(model, totals.startMs), toEpoch(model, totals.endMs)];
  const moments = lanes.flatMap(({ runs, marks }) => [
    ...runs.flatMap(({ startMs, durationMs }) => [startMs, startMs + durationMs]),
    ...marks.map(({ startMs }) => startMs),
  ]);
  const isNear = (timeMs: number): boolean => Math.max(fromMs - timeMs, timeMs - toMs) <= toMs - fromMs;
  const [startMs = fromMs, endMs = toMs] = extent(
    toMs > fromMs ? [fromMs, toMs, ...moments.filter(isNear)] : moments,
  );
  return { startMs, endMs };
}

/** A finding that several components wrote has a mark in each one's lane. */
function marksOf(model: LogModel): Mark[] {
  const item = itemMaker(model);
  const marks = listedFindings(model).flatMap(({ finding, title }, rank) => {
    const { severity, place, rule } = finding;
    if (severity === 'info') return [];
    const kind = stallOf(finding) ? 'stall' : severity;
    const ordinals = ordinalsOf(finding);
    const byLane = groups(ordinals.length > 0 ? ordinals : [place.ordinal], (one) => laneAt(model, one));
    return byLane.map(([lane, own]): Mark => {
      const isWhole = byLane.length === 1;
      const first = isWhole ? place : model.records.placeAt(own[0] ?? 0);
      const timeAt = (ordinal: number): number => model.records.placeAt(ordinal).timeMs;
      const startMs = isWhole ? finding.startMs : (min(own, timeAt) ?? NaN);
      const endMs = isWhole ? finding.endMs : (max(own, timeAt) ?? NaN);
      return { ...item(first, title, rule.id, startMs, endMs - startMs), kind, lane, rank };
    });
  });
  return marks.slice(0, MAX_MARKS);
}

/** A file may hold many programs or nodes, and one process has a run for each logger. Neither is a restart. */
function restartsAmong(runs: readonly Run[]): Set<Run> {
  const lives = groups(runs, ({ recordKind, unit, component, provenance }) =>
    joinParts([recordKind, unit, provenance.container ?? provenance.unit ?? component]),
  );
  const turns = lives.flatMap(([, own]) => pairs(sort(own, ({ startMs }) => startMs)));
  return new Set(turns.flatMap(([before, run]) => (run.startMs >= before.endMs ? run : [])));
}

function hasTimedRecords({ totals }: BundledLog): boolean {
  return totals.count > 0 && Number.isFinite(totals.startMs);
}

function laneAt(model: LogModel, ordinal: number): string {
  const log = logOf(model, { ordinal });
  return log ? laneOf(log) : '';
}

/** One life of a container may name its component, and the next die before it does. */
const laneOf = memoise((log: BundledLog): string => {
  if (!log.isLog) return STATEMENTS;
  const { node, namespace, pod, container, unit } = log.provenance;
  if (pod) return `${namespace}/${pod}/${container}`;
  return node && (container ?? unit) ? `${node}/${container ?? unit}` : `${log.path}/${container ?? unit}`;
});

function nameOf(log: BundledLog): string {
  if (!log.isLog) return STATEMENTS;
  return writerOf(log) ?? log.provenance.pod ?? log.path.slice(log.path.lastIndexOf('/') + 1);
}

function siteOf(log: BundledLog): string {
  if (!log.isLog) return '';
  const { node, pod } = log.provenance;
  const name = nameOf(log);
  // A static pod is named for its component and its node.
  const ownPart = pod?.startsWith(`${name}-`) ? pod.slice(name.length + 1) : pod;
  return ownPart ?? node ?? (writerOf(log) ? log.path : '');
}
