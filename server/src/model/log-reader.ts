// Wires the scanner to the analyses and the rules, so that a log is understood in one pass.
import { Runs } from '../analysis/runs';
import { Totals } from '../analysis/totals';
import { isStall } from '../analysis/trace-clusters';
import { Traces } from '../analysis/traces';
import { MARKER_OPENINGS } from '../parse/marker';
import { parseTrace } from '../parse/trace';
import { classify, CLIENT_KEYWORD, INFO_RULES } from '../rules/classify';
import { listFindings } from '../rules/findings';
import { RecordGroups } from '../rules/record-groups';
import type { EntrySink } from '../scan/assembler';
import type { Entry } from '../scan/entry';
import type { NotableWords } from '../scan/kernel';
import { Scanner } from '../scan/scanner';
import type { QuietRecords } from '../scan/skimmer';
import { lastOf } from '../words/lists';
import { NO_GROUP, ROUTINE, type EntryFacts, type EntryStore } from './entry-index';
import { fork } from './fork';
import type { LogModel } from './log-model';

/** What marks every info record that an analysis reads, apart from traces. */
const NOTABLE: NotableWords = Object.freeze({
  openings: [...MARKER_OPENINGS.all, ...INFO_RULES.all].map(([words]) => words),
  keyword: CLIENT_KEYWORD,
});

const NO_FACTS: EntryFacts = { groupId: NO_GROUP, traceMs: NaN };
const ROUTINE_FACTS: EntryFacts = { groupId: ROUTINE, traceMs: NaN };

export class LogReader implements EntrySink, QuietRecords {
  readonly skimming: QuietRecords | undefined;
  readonly notable = NOTABLE;
  knowsWriter = false;
  private readonly scanner = new Scanner(this);
  private readonly totals = new Totals();
  private readonly runs = new Runs();
  private readonly traces = new Traces();
  private readonly groups = new RecordGroups();
  private lastRecordOrdinal = -1;
  private lastLine = 0;
  private isFromApiServer = false;

  constructor(private readonly index?: EntryStore) {
    this.skimming = index?.needsEveryEntry ? undefined : this;
  }

  write(utf8: Buffer): void {
    this.scanner.write(utf8);
  }

  /** The model of the text so far. The reader stays as it was, since the last record may yet grow. */
  snapshot(isExcerpt = false): LogModel {
    const { runs, traces } = this;
    for (const list of [runs.runs, runs.phases, traces.slowest, traces.clusters]) list.freezeItems();
    return fork(this, this.index ? [this.index] : []).finish(isExcerpt);
  }

  /** The model of the whole log. Nothing may be written afterwards. */
  finish(isPart = false): LogModel {
    this.end();
    const { scanner, totals, runs, traces, groups, lastRecordOrdinal, lastLine } = this;
    const isExcerpt = isPart || totals.isNewestFirst;
    const keptRuns = runs.runs.trim().toSorted((a, b) => a.first.ordinal - b.first.ordinal);
    const clusters = traces.clusters.trim();
    const stalls = clusters.filter(isStall);
    const omittedStalls = traces.stallCount - stalls.length;
    const findings = listFindings({
      groups,
      clusters,
      omittedClusters: traces.clusters.omitted,
      omittedStalls,
      traceCount: traces.count,
      runs: keptRuns,
      lastRecordOrdinal,
      isExcerpt,
    });
    const { count, byClient, byResource } = traces;
    return {
      clock: scanner.clock,
      totals,
      recordCount: Object.values(totals.records).reduce((sum, records) => sum + records),
      lastLine,
      isExcerpt,
      runs: keptRuns,
      phases: (totals.isNewestFirst ? [] : runs.phases.trim()).toSorted(
        (a, b) => a.start.ordinal - b.start.ordinal,
      ),
      silences: (isExcerpt ? [] : runs.silences.trim()).toSorted(
        (a, b) => a.before.ordinal - b.before.ordinal,
      ),
      traces: {
        count,
        slowest: traces.slowest.trim().toSorted((a, b) => b.totalMs - a.totalMs),
        byClient,
        byResource,
      },
      stalls,
      webhooks: [...groups.webhooks.totals.values()],
      findings,
      omittedBySeverity: groups.leftovers.bySeverity,
      omitted: {
        findings: groups.leftovers.count,
        phases: runs.phases.omitted,
        runs: runs.runs.omitted,
        stalls: omittedStalls,
        evidence: runs.omittedEvidence,
        webhookCalls: groups.webhooks.omittedCalls,
      },
    };
  }

  acceptEntry(entry: Entry): void {
    const facts = entry.kind === 'record' || entry.kind === 'crash' ? this.analyse(entry) : NO_FACTS;
    if (entry.endLine > this.lastLine) this.lastLine = entry.endLine;
    this.index?.store(entry, facts);
  }

  get heedsKeyword(): boolean {
    return !this.isFromApiServer;
  }

  countSkipped(records: number): void {
    this.totals.records.info += records;
  }

  private analyse(entry: Entry): EntryFacts {
    const isRecord = entry.kind === 'record';
    const marker = isRecord ? MARKER_OPENINGS.find(entry) : undefined;
    const live = this.runs.observe(entry, marker);
    this.knowsWriter = live.run.pid === entry.pid;
    this.isFromApiServer = live.run.component === 'kube-apiserver';
    if (isRecord) {
      this.totals.observe(entry);
      this.lastRecordOrdinal = entry.ordinal;
    }
    const service = marker?.kind === 'service' ? lastOf(live.evidence.services) : undefined;
    if (service?.place.ordinal === entry.ordinal) this.groups.webhooks.observeService(service);

    const trace = entry.level === 'info' && entry.isTrace ? parseTrace(entry.undecodedMessage) : undefined;
    if (trace) return { groupId: this.traces.observe(entry, trace, live), traceMs: trace.totalMs };

    const verdict = classify(entry, this.isFromApiServer);
    if (!verdict) return NO_FACTS;
    if (verdict.rule.isRoutine && (entry.level === 'info' || entry.level === 'warning')) return ROUTINE_FACTS;
    return { groupId: this.groups.add(entry, verdict, live), traceMs: NaN };
  }

  private end(): void {
    this.scanner.end();
    this.runs.end();
    this.traces.end();
  }
}
