// Hands the tables to the analyses, and each analysis's result to those that need it.
import { group, sum } from 'd3-array';
import { findAftermaths } from '../analysis/aftermath';
import { findBursts, silencesBetween } from '../analysis/phases/bursts';
import type { Calendar } from '../analysis/calendar';
import { gatherEvidence, type Evidence, type RunEvidence } from '../analysis/phases/evidence';
import type { ProgramOutput } from '../analysis/output/program-output';
import { describeLogs, logAt, splitIntoLogs, type BundledLog, type FileSpan } from '../analysis/logs';
import { inferPhases } from '../analysis/phases/phases';
import { findRequestEpisodes } from '../analysis/request-episodes';
import { isTooQuietForTraces, type Run } from '../analysis/run';
import { findRuns } from '../analysis/runs';
import { countRecords, sumTotals } from '../analysis/totals';
import { clusterTraces } from '../analysis/trace-clusters';
import { incidentOf, serviceCreations, totalByWebhook } from '../analysis/webhook-incidents';
import { describeUnrelated, findUnrelatedLogs } from '../analysis/zones';
import { clusterChanges, type ClusterChange } from '../facts/cluster-changes';
import { lifecycle } from '../facts/lifecycle';
import { loggers, sections } from '../facts/log-traits';
import { objectStates } from '../facts/object-states';
import { servedRequests } from '../facts/served-requests';
import { successes } from '../facts/successes';
import { traces } from '../facts/traces';
import { listFindings, type RunResults } from '../rules/findings';
import { groupSymptoms, type SymptomGroup } from '../rules/symptom-groups';
import { symptoms } from '../rules/symptoms';
import type { Skipped } from '../sources/bundle-file';
import { provenanceOfSection } from '../sources/layouts/sections';
import type { Loss } from '../sources/loss';
import type { Store } from '../store/store';
import type { FactRow } from '../store/table';
import { circumstancesOf } from './circumstances';
import type { LogModel } from './log-model';
import type { Timeline, Timelines } from './timelines';

interface RunAnalysis extends RunResults, Timeline {
  readonly omittedEvidence: number;
}

/** What is known of the text from outside it. */
export interface Reading {
  /** It is less than the whole log. */
  readonly isPart?: boolean;
  readonly losses?: readonly Loss[];
  /** Without them, the text is one file that has no name. */
  readonly files?: readonly FileSpan[];
  readonly skipped?: readonly Skipped[];
  readonly outputs?: readonly ProgramOutput[];
}

export function analyse(store: Store, calendar: Calendar, reading: Reading, timelines: Timelines): LogModel {
  const { records } = store;
  const files: readonly FileSpan[] = reading.files ?? [
    { path: '', from: 0, to: records.length, provenance: {}, isLog: true },
  ];
  const spans = splitIntoLogs(files, store.tableOf(sections), provenanceOfSection);
  const counted = spans.map((span) => ({ ...span, totals: countRecords(records, span) }));
  const totals = sumTotals(counted.map((log) => log.totals));
  const isExcerpt = !!reading.isPart || totals.isNewestFirst;
  const found = findRuns(records, store.tableOf(lifecycle), {
    logs: counted,
    isTextOfNote: (ordinal) => store.tableOf(symptoms).factOf(ordinal) !== undefined,
  });
  const runs = timelines.reuseRuns(found.runs);
  const logs = describeLogs(
    counted,
    runs,
    store.tableOf(loggers),
    store.tableOf(successes),
    store.tableOf(objectStates),
  );

  const results = [...group(runs, ({ voice, unit }) => `${voice} ${unit}`).values()].flatMap((ofUnit) =>
    analyseUnit(store, ofUnit, timelines),
  );
  const isBundle = new Set(files.map(({ path }) => path)).size > 1 || !!reading.skipped?.length;
  const ofPods = logs.filter(({ provenance }) => provenance.pod);
  const aftermaths = findAftermaths(
    runs,
    ({ spans }) => store.tableOf(successes).within(spans),
    sumTotals(ofPods.map((log) => log.totals)),
  );
  const unrelated = isBundle ? findUnrelatedLogs(logs, ({ file }) => !!files[file]?.hasZone) : [];
  const circumstances = circumstancesOf(
    store,
    { logs, isBundle, isExcerpt },
    unrelated,
    runs,
    reading.outputs ?? [],
  );
  const phases = totals.isNewestFirst ? [] : results.flatMap(({ phases }) => phases);
  const silences = isExcerpt ? [] : results.flatMap(({ silences }) => silences);
  const withoutTraces = results.filter(({ clusters }) => clusters.length === 0).map(({ run }) => run);
  return {
    records,
    tableOf: (extractor) => store.tableOf(extractor),
    calendar,
    totals,
    isExcerpt,
    losses: reading.losses ?? [],
    logs,
    isBundle,
    skipped: reading.skipped ?? [],
    runs: runs.filter((run) => isProcess(run, logs)),
    renames: found.renames,
    runsWithTracesOff: new Set(withoutTraces.filter(isTooQuietForTraces)),
    phases: phases.sort((a, b) => a.start.ordinal - b.start.ordinal),
    omittedEvidence: sum(results, ({ omittedEvidence }) => omittedEvidence),
    silences: silences.sort((a, b) => a.before.ordinal - b.before.ordinal),
    webhooks: totalByWebhook(
      results.flatMap(({ groups }) => groups.flatMap(({ incident }) => incident ?? [])),
    ),
    clockNotice: describeUnrelated(unrelated),
    findings: listFindings(results, aftermaths, circumstances),
    ignored: [],
    ruleSettings: {},
  };
}

/** In a log that has klog, other loggers' runs would only repeat its processes. */
function isProcess({ voice, first }: Run, logs: readonly BundledLog[]): boolean {
  const format = logAt(logs, first.ordinal)?.format;
  return voice === 'klog' || (voice === 'neighbour' && format !== 'klog' && format !== 'text');
}

/** The runs of one container or systemd unit, which finds again after a restart what its cluster had. */
function analyseUnit(store: Store, runs: readonly Run[], timelines: Timelines): RunAnalysis[] {
  const changesOf = ({ spans }: Run): Iterable<FactRow<ClusterChange>> =>
    store.tableOf(clusterChanges).within(spans);
  const creations = serviceCreations(runs.map(changesOf));
  let previous: { run: Run; evidence: RunEvidence } | undefined;
  return runs.map((run) => {
    const before = previous && previous.run.lastOrdinal < run.first.ordinal ? previous.evidence : undefined;
    const evidence = gatherEvidence(changesOf(run), before?.knownGroups);
    previous = { run, evidence };
    const groups = groupSymptoms(run, store.tableOf(symptoms).within(run.spans)).map(([group, messages]) => ({
      group,
      incident: incidentOf(messages, creations),
    }));
    const { phases, silences } = timelines.of(run, () => {
      if (run.voice !== 'klog') return { phases: [], silences: [] };
      const bursts = findBursts(store.records, run, evidence);
      const failedCalls = groups.flatMap(({ group }) => failedCallOf(group));
      return { phases: inferPhases(run, evidence, bursts, failedCalls), silences: silencesBetween(bursts) };
    });
    const clusters = clusterTraces(store.tableOf(traces).within(run.spans));
    const episodes = findRequestEpisodes(run, store.tableOf(servedRequests).within(run.spans));
    return { run, groups, clusters, episodes, phases, silences, omittedEvidence: evidence.omitted };
  });
}

function failedCallOf({ symptom: { service }, first }: SymptomGroup): Evidence[] {
  return service ? [{ name: service, place: first }] : [];
}
