// Counts records by the values of some fields, in bounded memory.
import { ascending, sum } from 'd3-array';
import {
  addDuration,
  addHistogram,
  emptyHistogram,
  percentileMs,
  type Histogram,
} from '../../analysis/histogram';
import type { LogModel } from '../../model/log-model';
import type { Statistics, StatisticsOrder, StatisticsRow } from '../../protocol';
import { isScaffolding, type LogRecord } from '../../scan/record';
import { FieldSurvey } from './field-survey';
import { durationMsOf, fieldReader } from './fields';

type Value = string | null;

interface Group {
  readonly values: readonly Value[];
  count: number;
  durations: Histogram | undefined;
  firstOrdinal: number | undefined;
}

/** A level for each field, so that no record pays for joining its values into a key. */
interface Branch {
  next?: Map<Value, Branch>;
  group?: Group;
}

/** Plain data, which can cross to another thread. */
export interface PackedTally {
  readonly total: number;
  readonly groups: readonly Readonly<Group>[];
  readonly fields: readonly string[];
  readonly isApproximate: boolean;
}

/** Past this many, the half that comes last is forgotten. */
export const MAX_GROUPS = 50_000;
const DEFAULT_ROWS = 1000;
const LARGEST_FIRST: StatisticsOrder = { column: 'count', isAscending: false };
const PERCENTILES = { p50Ms: 50, p99Ms: 99, maxMs: 100 };

export class Tally {
  private total = 0;
  private isApproximate = false;
  private groups: Group[] = [];
  private root: Branch = {};
  private readonly survey = new FieldSurvey();
  private readonly readers: readonly ((record: LogRecord) => Value)[];

  /** Without a model, the fields that need one have no values. */
  constructor(
    private readonly by: readonly string[],
    model?: LogModel,
    private readonly maxGroups = MAX_GROUPS,
    private readonly order = LARGEST_FIRST,
  ) {
    this.readers = by.map(fieldReader).map((field) => {
      if (!field.needsModel) return field.read;
      return (record) => (model ? field.read(record, model) : null);
    });
  }

  add(record: LogRecord): void {
    if (isScaffolding(record)) return;
    const group = this.groupOf(this.readers.map((read) => read(record)));
    const durationMs = durationMsOf(record);
    this.total += 1;
    group.count += 1;
    group.firstOrdinal ??= record.ordinal;
    if (durationMs !== undefined) addDuration((group.durations ??= emptyHistogram()), durationMs);
    this.survey.add(record);
    this.makeRoom();
  }

  pack(): PackedTally {
    const { total, groups, isApproximate } = this;
    return { total, groups, isApproximate, fields: this.fields() };
  }

  /** Another tally by the same fields. */
  merge({ total, groups, fields, isApproximate }: PackedTally): void {
    this.total += total;
    this.isApproximate ||= isApproximate;
    this.survey.addNames(fields);
    for (const { values, count, durations } of groups) {
      const group = this.groupOf(values);
      group.count += count;
      if (durations) addHistogram((group.durations ??= emptyHistogram()), durations);
    }
    this.makeRoom();
  }

  result(maxRows = DEFAULT_ROWS): Statistics {
    const { total, isApproximate } = this;
    const rows = inOrder(this.groups, this.order)
      .slice(0, maxRows)
      .map((group) => this.rowOf(group));
    const omitted = total - sum(rows, ({ count }) => count);
    return { total, rows, omitted, isApproximate, fields: this.fields() };
  }

  /** Of the first record that was added to a row. Merged tallies count ordinals apart, and give none. */
  firstOrdinalOf({ key }: StatisticsRow): number | undefined {
    return this.leafOf(this.by.map((name) => key[name] ?? null)).group?.firstOrdinal;
  }

  /** The survey reads only samples, so it may miss one that was counted by. */
  private fields(): string[] {
    const used = this.by.filter((_, index) => this.groups.some(({ values }) => values[index] !== null));
    return [...new Set([...this.survey.result(), ...used])];
  }

  private rowOf({ values, count, durations }: Group): StatisticsRow {
    return {
      key: Object.fromEntries(this.by.map((name, index) => [name, values[index] ?? null])),
      count,
      p50Ms: durations ? percentileMs(durations, 50) : null,
      p99Ms: durations ? percentileMs(durations, 99) : null,
      maxMs: durations ? percentileMs(durations, 100) : null,
    };
  }

  private groupOf(values: readonly Value[]): Group {
    const leaf = this.leafOf(values);
    if (!leaf.group)
      this.groups.push((leaf.group = { values, count: 0, durations: undefined, firstOrdinal: undefined }));
    return leaf.group;
  }

  private leafOf(values: readonly Value[]): Branch {
    let branch = this.root;
    for (const value of values) {
      let next = (branch.next ??= new Map<Value, Branch>()).get(value);
      if (!next) branch.next.set(value, (next = {}));
      branch = next;
    }
    return branch;
  }

  private makeRoom(): void {
    if (this.groups.length <= this.maxGroups) return;
    this.isApproximate = true;
    this.groups = inOrder(this.groups, this.order).slice(0, this.maxGroups / 2);
    this.root = {};
    for (const group of this.groups) this.leafOf(group.values).group = group;
  }
}

/** Groups without a value come last either way. */
function inOrder(groups: readonly Group[], { column, isAscending }: StatisticsOrder): Group[] {
  const valueOf = ({ values, count, durations }: Group): string | number | null => {
    if (typeof column === 'number') return values[column] ?? null;
    return column === 'count' ? count : durations ? percentileMs(durations, PERCENTILES[column]) : null;
  };
  const names = typeof column === 'number' ? new Intl.Collator('en', { numeric: true }) : undefined;
  const compare = (a: string | number | null, b: string | number | null): number => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (names?.compare(`${a}`, `${b}`) ?? ascending(a, b)) * (isAscending ? 1 : -1);
  };
  return groups
    .map((group) => ({ group, value: valueOf(group) }))
    .sort((a, b) => compare(a.value, b.value) || largestFirst(a.group, b.group))
    .map(({ group }) => group);
}

/** Equal counts stand in the order of their values, so that the order of reading does not show. */
function largestFirst(a: Group, b: Group): number {
  const differing = a.values.findIndex((value, index) => value !== b.values[index]);
  return b.count - a.count || ascending(a.values[differing] ?? '', b.values[differing] ?? '');
}
