import type { Severity } from '../protocol';
import { countOf } from '../words/phrases';
import { moreFindings } from './catalogue/more-findings';
import { SEVERITY_RANK, type Finding } from './finding';

type Leftover = Pick<Finding, 'severity' | 'place' | 'endColumn' | 'records' | 'errorRecords'>;

/** Findings past a budget, gathered into one so that the counts of records still add up. */
export class Leftovers {
  count = 0;
  readonly bySeverity: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  private sum: Leftover | undefined;

  add(leftover: Leftover, count = 1): void {
    const { sum = { ...leftover, records: 0, errorRecords: 0 } } = this;
    const worst = SEVERITY_RANK[leftover.severity] > SEVERITY_RANK[sum.severity] ? leftover : sum;
    this.count += count;
    this.bySeverity[leftover.severity] += count;
    this.sum = {
      severity: worst.severity,
      place: worst.place,
      endColumn: worst.endColumn,
      records: sum.records + leftover.records,
      errorRecords: sum.errorRecords + leftover.errorRecords,
    };
  }

  asFinding(): Finding | undefined {
    if (!this.sum) return undefined;
    const title = countOf(this.count, 'more finding');
    const { timeMs } = this.sum.place;
    return {
      ...this.sum,
      rule: moreFindings,
      title,
      message: `${title} did not fit in the list; one of them is here. Narrow the log by time or phase to see them.`,
      run: undefined,
      startMs: timeMs,
      endMs: timeMs,
      groupIds: [],
      related: [],
      weight: -1,
    };
  }
}
