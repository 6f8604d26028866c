// Gathers the records that belong to one finding.
import { BUDGET, trimToBudget } from '../analysis/budget';
import type { LiveRun } from '../analysis/live-run';
import { isStillStarting, type Run } from '../analysis/run';
import type { Entry, Place } from '../scan/entry';
import { MINUTE_MS } from '../words/time';
import { fatalExit } from './catalogue/fatal-exit';
import { commandError } from './catalogue/command-error';
import { failedStart } from './catalogue/failed-start';
import { DEATH_WEIGHT, SEVERITY_RANK } from './finding';
import { Leftovers } from './leftovers';
import type { Rule } from './rule';
import { severityOf } from './severity';
import type { Quotation, Verdict } from './verdict';
import { WebhookCalls, type Incident } from './webhook-calls';

export interface RecordGroup {
  readonly key: string;
  readonly rule: Rule;
  readonly subject: string | undefined;
  readonly quotation: Quotation;
  readonly run: Run;
  readonly isDuringShutdown: boolean;
  readonly isDeath: boolean;
  readonly first: Place;
  readonly endColumn: number;
  last: Place;
  startMs: number;
  endMs: number;
  records: number;
  errorRecords: number;
  incident: Incident | undefined;
}

const EPISODE_GAP_MS = 5 * MINUTE_MS;

export class RecordGroups {
  readonly groups: RecordGroup[] = [];
  readonly leftovers = new Leftovers();
  readonly webhooks = new WebhookCalls();
  /** By run, then by key. */
  private readonly open = new Map<number, Map<string, RecordGroup>>();

  /** Returns the id of the group that the entry joins. */
  add(entry: Entry, verdict: Verdict, live: LiveRun): number {
    const { place, timeMs } = entry;
    const group = this.groupFor(entry, verdict, live.run);
    group.last = place;
    group.startMs = Math.min(group.startMs, timeMs);
    group.endMs = Math.max(group.endMs, timeMs);
    if (entry.kind === 'record') group.records += 1;
    if (entry.kind === 'record' && (entry.level === 'error' || entry.level === 'fatal'))
      group.errorRecords += 1;
    const isFirst = group.first.ordinal === place.ordinal;
    const { service } = group.quotation;
    if (isFirst && service) live.evidence.observeFailedCall(service, place);
    if (verdict.webhook) group.incident = this.webhooks.observe(verdict.webhook, place, group.incident);
    if (this.groups.length >= 2 * BUDGET.findings) this.trim();
    return group.first.ordinal;
  }

  trim(): void {
    for (const group of trimToBudget(this.groups, BUDGET.findings, importanceOf)) {
      const { first: place, endColumn, records, errorRecords, run, key } = group;
      this.leftovers.add({ severity: severityOf(group), place, endColumn, records, errorRecords });
      const ofRun = this.open.get(run.first.ordinal);
      if (ofRun?.get(key) === group) ofRun.delete(key);
      if (ofRun?.size === 0) this.open.delete(run.first.ordinal);
    }
  }

  private groupFor(entry: Entry, verdict: Verdict, run: Run): RecordGroup {
    const isDuringShutdown = run.shutdown !== undefined && verdict.rule.isUsualAtShutdown === true;
    const key = isDuringShutdown ? `shutdown ${verdict.key}` : verdict.key;
    const ofRun = this.open.get(run.first.ordinal) ?? new Map<string, RecordGroup>();
    const known = ofRun.get(key);
    if (known && !(known.rule.comesInEpisodes && Math.abs(entry.timeMs - known.last.timeMs) > EPISODE_GAP_MS))
      return known;

    const { place, timeMs } = entry;
    const isExit = verdict.rule === fatalExit || verdict.rule === commandError;
    const group: RecordGroup = {
      key,
      rule: isExit && isStillStarting(run) ? failedStart : verdict.rule,
      subject: verdict.subject,
      quotation: verdict.quotation,
      run,
      isDuringShutdown,
      isDeath: run.exit?.ordinal === place.ordinal,
      first: place,
      endColumn: entry.firstLineEndColumn,
      last: place,
      startMs: timeMs,
      endMs: timeMs,
      records: 0,
      errorRecords: 0,
      incident: undefined,
    };
    this.groups.push(group);
    this.open.set(run.first.ordinal, ofRun.set(key, group));
    return group;
  }
}

export function weightOf({ isDeath, records }: RecordGroup): number {
  return isDeath ? DEATH_WEIGHT : records;
}

function importanceOf(group: RecordGroup): number {
  return SEVERITY_RANK[severityOf(group)] * 2 * DEATH_WEIGHT + weightOf(group);
}
