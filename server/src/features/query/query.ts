// The one model of "which records", behind views, `filter` and `stats`.
import { didYouMean, nearestTo, unknownWord } from '../../config/wording';
import { ordinalsOf } from '../../diagnosis/finding';
import { messageTemplateOf } from '../../facts/message-template';
import { traces } from '../../facts/traces';
import type { JudgedModel } from '../../model/judged';
import { pathOf, type LogModel } from '../../model/log-model';
import { hasTemplate } from '../../compare/templates';
import type { Query } from '../../protocol';
import { ALL_RULES } from '../../rules/catalogue';
import { symptoms } from '../../rules/matching/symptoms';
import type { RecordSink } from '../../scan/assembler';
import type { LogRecord } from '../../scan/record';
import { excerpt } from '../../text/safe-text';
import { UserError } from '../../user-error';
import { described } from '../budgets';
import { fieldReader } from '../statistics/fields';
import { componentCondition, podCondition } from './component-condition';
import { selectPhase, type PhaseSelection } from './phase-condition';
import { allOf, recordConditions, type Condition, type RowCondition } from './record-conditions';
import { Story } from './story/story';
import { precisionOf, resolveTime } from './typed-time';

export { isNarrowing, needsModel, parseMinimumDuration } from './record-conditions';

export interface Selection {
  readonly includes: Condition;
  /** What the model's table can tell without the text, so that a file can be left unread. */
  readonly mayInclude?: RowCondition;
  /** No later record is included, so reading can stop. */
  readonly lastOrdinal: number;
  /** If there is one, it must be shown every record before `includes` is asked of any. */
  readonly firstPass?: RecordSink | undefined;
  /** Lines of plain text are masked as they are read, while those before them are still at hand. */
  readonly hidesCredentials?: boolean | undefined;
}

/** The model is from an earlier pass over the same records. A condition that cannot be met is a `UserError`. */
export function compileQuery(query: Query, model: LogModel): Selection {
  const phases = query.phase === undefined ? undefined : selectPhase(model, query.phase);
  const lastOrdinal = phases?.lastOrdinal ?? Infinity;
  const mayInclude = allOf(rowConditions(query, model, phases));
  const story = query.about === undefined ? undefined : new Story(model, query.about);
  const known = model.tableOf(symptoms);
  const includes = allOf<LogRecord>([
    mayInclude,
    ...recordConditions(query, model.policy.rules, ({ ordinal }) => known.factOf(ordinal)),
    ...Object.entries(query.fields ?? {}).map(([name, value]) => fieldCondition(model, name, value)),
    ...(query.newMessages ? [newMessageCondition(model)] : []),
    ...(story ? [(record: LogRecord) => story.includes(record)] : []),
  ]);
  return {
    includes,
    mayInclude,
    lastOrdinal,
    hidesCredentials: query.hidesCredentials,
    firstPass: story && ((record) => story.learn(record)),
  };
}

function rowConditions(query: Query, model: LogModel, phases: PhaseSelection | undefined): RowCondition[] {
  const { findingId, since, until, component, paths, pods, rule } = query;
  const conditions: RowCondition[] = [];
  if (phases) conditions.push(phases.includes);
  if (paths) conditions.push(pathCondition(model, paths));
  if (pods) conditions.push(podCondition(model, pods));
  if (component !== undefined) conditions.push(componentCondition(model, component));
  if (findingId !== undefined) conditions.push(findingCondition(model, findingId));
  if (rule !== undefined) conditions.push(ruleCondition(model, rule));
  if (since !== undefined || until !== undefined) conditions.push(timeCondition(model, query));
  return conditions;
}

function fieldCondition(model: LogModel, name: string, value: string | null): Condition {
  const { read } = fieldReader(name);
  return (record) => read(record, model) === value;
}

function newMessageCondition({ comparison }: LogModel): Condition {
  if (!comparison) throw new UserError('New messages are known only in a comparison with a good run.');
  const templates = new Set(comparison.newMessages.map(({ template }) => template));
  return (record) => hasTemplate(record) && templates.has(messageTemplateOf(record));
}

function pathCondition(model: LogModel, paths: readonly string[]): RowCondition {
  const [wanted, present] = [new Set(paths), new Set(model.logs.map(({ path }) => path))];
  const missing = paths.find((path) => !present.has(path));
  if (missing !== undefined) {
    const nearest = nearestTo(missing, [...present], (path) => path);
    throw new UserError(`The bundle has no log at ${excerpt(missing, 200)}.${didYouMean(nearest)}`);
  }
  return (record) => wanted.has(pathOf(model, record));
}

function ruleCondition(model: JudgedModel, id: string): RowCondition {
  if (model.policy.rules[id] === 'off') return () => false;
  const teamRules = model.configuration?.teamRules ?? [];
  const findings = [...model.findings, ...model.ignored.map(({ finding }) => finding)];
  const ids = new Set([...ALL_RULES, ...teamRules, ...findings.map(({ rule }) => rule)].map(({ id }) => id));
  if (!ids.has(id)) {
    const similar = [...ids].filter((known) => known.includes(id));
    throw new UserError(unknownWord(id, 'a rule', similar.length > 0 ? similar : [...ids]));
  }
  const own = findings.filter(({ rule }) => rule.id === id);
  const ordinals = new Set(own.flatMap((finding) => [finding.place.ordinal, ...ordinalsOf(finding)]));
  const known = model.tableOf(symptoms);
  return ({ ordinal }) => {
    const symptom = known.factOf(ordinal);
    // Routine noise has a rule, and no finding.
    return symptom?.isNoise ? symptom.ruleId === id : ordinals.has(ordinal);
  };
}

function findingCondition(model: LogModel, id: number): RowCondition {
  const findings = model.findings.filter((finding) => finding.id === id);
  if (findings.length === 0) throw new UserError('That finding is no longer in the log.');
  // What a finding points to, such as the creation of a Service, is part of its story.
  const related = findings.flatMap((finding) => described(model, finding).related);
  const ordinals = new Set([
    ...findings.map(({ place }) => place.ordinal),
    ...findings.flatMap(ordinalsOf),
    ...related.map(({ place }) => place.ordinal),
  ]);
  return ({ ordinal }) => ordinals.has(ordinal);
}

function timeCondition(model: LogModel, { since, until }: Query): RowCondition {
  const sinceMs = since === undefined ? -Infinity : resolveTime(model, since);
  const untilMs = until === undefined ? Infinity : resolveTime(model, until) + precisionOf(until);
  if (untilMs <= sinceMs)
    throw new UserError('The stretch of time ends before it starts: swap the two times.');
  return ({ ordinal }) => {
    const timeMs = model.records.at(ordinal)?.timeMs ?? NaN;
    // The overview draws a trace from its start, and it is logged at its end.
    const lengthMs = typeof until === 'number' ? (model.tableOf(traces).factOf(ordinal)?.totalMs ?? 0) : 0;
    return timeMs >= sinceMs && timeMs - lengthMs < untilMs;
  };
}
