// The conditions that a record meets or fails by itself. They need no model, so they run on a live pipe or a worker.
import type { Config } from '../../config/config';
import { requests } from '../../facts/requests';
import { parseGoDuration } from '../../facts/syntax/go-syntax';
import { traces } from '../../facts/traces';
import type { Query, Settings } from '../../protocol';
import { isRoutineNoise } from '../../rules/matching/routine';
import { ruleOf, symptoms, symptomsWith, type Symptom } from '../../rules/matching/symptoms';
import { LEVELS } from '../../scan/header';
import type { LogRecord } from '../../scan/record';
import type { RecordRow } from '../../store/table';
import { maskCredentials } from '../../text/credentials';
import { excerpt } from '../../text/safe-text';
import { UserError } from '../../user-error';

export type RecordQuery = Pick<
  Query,
  'level' | 'source' | 'contains' | 'hidesCredentials' | 'slowerThan' | 'hideRoutine' | 'requests'
>;
/** The rest need the model of an earlier pass. */
export type ModelQuery = Omit<Query, keyof RecordQuery>;

export type Condition<Subject = LogRecord> = (record: Subject) => boolean;
/** What a record and its row in the model both have. */
export type Row = Pick<RecordRow, 'ordinal' | 'stream' | 'kind'>;
export type RowCondition = Condition<Row>;

/** What a team says of its rules. It is plain data. */
export type TeamSettings = Partial<Pick<Config, 'rules' | 'teamRules'>>;

export function needsModel(query: Query): boolean {
  const { phase, findingId, since, until, component, paths, pods, about, rule, fields, newMessages } = query;
  const given = { phase, findingId, since, until, component, paths, pods, about, rule, fields, newMessages };
  return isNarrowing(given satisfies Record<keyof ModelQuery, unknown>);
}

export function isNarrowing(query: Partial<Record<keyof Query, unknown>>): boolean {
  return Object.values(query).some((value) => value !== undefined && value !== false);
}

/** All that a query asks, unless it `needsModel`. */
export function compileRecordQuery(
  query: RecordQuery,
  { rules = {}, teamRules = [] }: TeamSettings = {},
): Condition {
  const extractor = teamRules.length > 0 ? symptomsWith(teamRules) : symptoms;
  return allOf(recordConditions(query, rules, (record) => extractor.extract(record)));
}

export function allOf<Subject>(conditions: readonly Condition<Subject>[]): Condition<Subject> {
  return (record) => conditions.every((holds) => holds(record));
}

export function parseMinimumDuration(text: string): number {
  const compact = text.replace(/\s/g, '').replace(/min/, 'm');
  if (!/^(?:\d+(?:\.\d+)?(?:ms|us|µs|s|m|h))+$/.test(compact)) {
    throw new UserError(
      `"${excerpt(text, 40)}" is not a duration: give a number and a unit, such as 500ms, 3s or 1m30s.`,
    );
  }
  return parseGoDuration(compact);
}

export function recordConditions(
  query: Query,
  rules: Settings['rules'],
  symptomOf: (record: LogRecord) => Symptom | undefined,
): Condition[] {
  const { level, source, contains, slowerThan, hideRoutine } = query;
  const conditions: Condition[] = [];
  if (!asksForObjects(query)) conditions.push(({ kind }) => kind !== 'object');
  if (query.requests) conditions.push((record) => requests.extract(record) !== undefined);
  if (level) {
    const least = LEVELS.indexOf(level);
    conditions.push((record) => rankOf(record, symptomOf(record), rules) >= least);
  }
  if (source !== undefined) {
    // `controller.go` is not `gc_controller.go`; the directory, the extension and the line are optional.
    conditions.push((record) =>
      ['', '.', ':'].some((next) => `/${record.source}$`.includes(`/${source}${next || '$'}`)),
    );
  }
  if (contains !== undefined) {
    const needle = contains.toLowerCase();
    // From 1.31 the same words stand inside a quoted value, with their quotes escaped.
    const escaped = needle.replaceAll('"', '\\"');
    const isIn = (text: string): boolean => {
      const lower = text.toLowerCase();
      return lower.includes(needle) || lower.includes(escaped);
    };
    conditions.push((record) => {
      const text = record.written ?? record.header + record.message;
      return isIn(text) && (!query.hidesCredentials || isIn(maskCredentials(text)));
    });
  }
  if (slowerThan !== undefined) {
    const minimumMs = parseMinimumDuration(slowerThan);
    const durationOf = (record: LogRecord): number | undefined =>
      query.requests ? requests.extract(record)?.latencyMs : traces.extract(record)?.totalMs;
    conditions.push((record) => (durationOf(record) ?? -1) >= minimumMs);
  }
  if (hideRoutine) conditions.push((record) => !isRoutineNoise(record));
  return conditions;
}

/** Pods, Events and failed tasks are not something that was logged. */
function asksForObjects({ level, about, rule, findingId, paths, newMessages }: Query): boolean {
  return isNarrowing({ level, about, rule, findingId, paths, newMessages });
}

/** A refused request is logged as a warning, and is an error all the same. Text has no level, unless a rule knows it. */
function rankOf({ kind, level }: LogRecord, symptom: Symptom | undefined, rules: Settings['rules']): number {
  if (!symptom) return kind === 'text' || kind === 'section' ? -1 : LEVELS.indexOf(level);
  const severity = rules[symptom.ruleId] ?? ruleOf(symptom).severity;
  return Math.max(LEVELS.indexOf(symptom.level), severity === 'off' ? 0 : LEVELS.indexOf(severity));
}
