// The one model of "which records", behind views and the `filter` command.
import type { Phase } from '../analysis/phases';
import type { EntryStore } from '../model/entry-index';
import type { LogModel } from '../model/log-model';
import { parseGoDuration } from '../parse/go-syntax';
import { parseTrace } from '../parse/trace';
import type { Query } from '../protocol';
import { effectiveLevelOf } from '../rules/classify';
import { isRoutineNoise } from '../rules/routine';
import type { Entry } from '../scan/entry';
import { excerpt } from '../words/log-text';
import { listOf } from '../words/phrases';
import { UserError } from '../words/user-error';
import { holdsOrdinal } from './segments';
import { precisionOf, resolveTime } from './typed-time';

export const LEVELS = ['info', 'warning', 'error', 'fatal'] as const;

export interface Selection {
  includes(entry: Entry): boolean;
  /** No later entry is included, so reading can stop. */
  readonly lastOrdinal: number;
}

/** From an earlier pass over the same log. */
export interface QueryContext {
  readonly model: LogModel;
  readonly index?: EntryStore;
}

type Condition = (entry: Entry) => boolean;

export function needsModel({ phase, findingId, since, until }: Query): boolean {
  return [phase, findingId, since, until].some((value) => value !== undefined);
}

export function isNarrowing(query: Query): boolean {
  return Object.values(query).some((value) => value !== undefined && value !== false);
}

export function compileQuery(query: Query, context: QueryContext | undefined): Selection {
  const conditions = recordConditions(query);
  let lastOrdinal = Infinity;
  if (context && query.phase !== undefined) {
    const phases = findPhases(context.model, query.phase);
    lastOrdinal = phases.reduce(
      (last, { segments }) => Math.max(last, (segments.at(-1)?.endOrdinal ?? 0) - 1),
      0,
    );
    conditions.unshift((entry) => phases.some((phase) => isInPhase(entry, phase)));
  }
  if (context && query.findingId !== undefined)
    conditions.unshift(findingCondition(context, query.findingId));
  if (context && (query.since !== undefined || query.until !== undefined))
    conditions.unshift(timeCondition(context.model, query));
  return { includes: (entry) => conditions.every((holds) => holds(entry)), lastOrdinal };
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

function recordConditions({ level, source, contains, slowerThan, hideRoutine }: Query): Condition[] {
  const conditions: Condition[] = [];
  if (level) {
    const isLevelled = ({ kind }: Entry): boolean => kind === 'record' || kind === 'crash';
    const rankOf = (entry: Entry): number => LEVELS.indexOf(effectiveLevelOf(entry));
    conditions.push((entry) => isLevelled(entry) && rankOf(entry) >= LEVELS.indexOf(level));
  }
  if (source !== undefined) {
    // `controller.go` is not `gc_controller.go`; the directory, the extension and the line are optional.
    conditions.push((entry) =>
      ['', '.', ':'].some((next) => `/${entry.source}$`.includes(`/${source}${next || '$'}`)),
    );
  }
  if (contains !== undefined) {
    const needle = contains.toLowerCase();
    // From 1.31 the same words stand inside a quoted value, with their quotes escaped.
    const escaped = needle.replaceAll('"', '\\"');
    conditions.push((entry) => {
      const text = (entry.header + entry.message).toLowerCase();
      return text.includes(needle) || text.includes(escaped);
    });
  }
  if (slowerThan !== undefined) {
    const minimumMs = parseMinimumDuration(slowerThan);
    conditions.push((entry) => entry.isTrace && (parseTrace(entry.message)?.totalMs ?? -1) >= minimumMs);
  }
  if (hideRoutine) conditions.push((entry) => !isRoutineNoise(entry));
  return conditions;
}

function findPhases({ phases }: LogModel, wanted: string | number): Phase[] {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s-]/g, '');
  const found = phases.filter(({ name, start }) =>
    typeof wanted === 'number' ? start.ordinal === wanted : plain(name) === plain(wanted),
  );
  if (found.length > 0) return found;
  if (typeof wanted === 'number') throw new UserError('That phase is no longer in the log.');
  const names = [...new Set(phases.map(({ name }) => name))];
  const similar = names.filter((name) => plain(name).includes(plain(wanted)));
  if (similar.length === 1) return phases.filter(({ name }) => name === similar[0]);
  const choices = listOf(similar.length > 0 ? similar : names, 50);
  throw new UserError(`No phase is named "${excerpt(wanted, 60)}": choose from ${choices}.`);
}

function isInPhase(entry: Entry, phase: Phase): boolean {
  return holdsOrdinal(phase, entry.ordinal) && (entry.kind === 'text' || entry.stream === phase.run.stream);
}

function findingCondition({ model, index }: QueryContext, id: number): Condition {
  const findings = model.findings.filter(({ place }) => place.ordinal === id);
  if (findings.length === 0) throw new UserError('That finding is no longer in the log.');
  const groupIds = new Set(findings.flatMap((finding) => finding.groupIds));
  // What a finding points to, such as the creation of a Service, is part of its story.
  const ordinals = new Set([
    id,
    ...findings.flatMap(({ related }) => related.map(({ place }) => place.ordinal)),
  ]);
  return ({ ordinal }) => ordinals.has(ordinal) || groupIds.has(index?.groupIdOf(ordinal) ?? -1);
}

function timeCondition(model: LogModel, { since, until }: Query): Condition {
  const sinceMs = since === undefined ? -Infinity : resolveTime(model, since);
  const untilMs = until === undefined ? Infinity : resolveTime(model, until) + precisionOf(until);
  if (untilMs <= sinceMs)
    throw new UserError('The stretch of time ends before it starts: swap the two times.');
  return ({ timeMs }) => timeMs >= sinceMs && timeMs < untilMs;
}
