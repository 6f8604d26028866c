import { logAt } from '../../analysis/logs';
import type { LogModel } from '../../model/log-model';
import { listOf } from '../../text/phrases';
import { excerpt } from '../../text/safe-text';
import { UserError } from '../../user-error';
import type { RowCondition } from './record-conditions';
import { allSourcesOf, sourceOf, type RecordSource } from '../../model/record-source';

const MAX_LISTED = 50;

/** The records of a component, a container or a unit. */
export function componentCondition(model: LogModel, wanted: string): RowCondition {
  const name = wanted.toLowerCase();
  const sources = allSourcesOf(model);
  const own = new Set(sources.filter((source) => namesOf(source).includes(name)));
  // One log may hold several components, as k3s's does.
  const runs = model.runs.filter(({ component }) => component === name);
  if (own.size === 0 && runs.length === 0) {
    const names = new Set([...sources.flatMap(namesOf), ...model.runs.flatMap((run) => run.component ?? [])]);
    const choices = names.size > 0 ? `choose from ${listOf([...names].sort(), MAX_LISTED)}` : 'none is known';
    throw new UserError(`No component is named "${excerpt(wanted, 60)}": ${choices}.`);
  }
  const spans = runs.flatMap((run) => run.spans).sort((a, b) => a.from - b.from);
  return (record) => {
    const source = sourceOf(model, record);
    return (!!source && own.has(source)) || record.ordinal < (logAt(spans, record.ordinal)?.to ?? 0);
  };
}

export function podCondition(model: LogModel, pods: readonly string[]): RowCondition {
  const wanted = new Set(pods);
  const isWanted = ({ namespace, pod }: RecordSource): boolean =>
    !!pod &&
    (wanted.has(`${namespace}/${pod}`) ||
      wanted.has(pod) ||
      (!namespace && pods.some((one) => one.endsWith(`/${pod}`))));
  const own = new Set<RecordSource | undefined>(allSourcesOf(model).filter(isWanted));
  return (record) => own.has(sourceOf(model, record));
}

function namesOf({ log, container, unit, isOneOfMany }: RecordSource): string[] {
  const names = [container, unit, isOneOfMany ? undefined : log.component];
  return names.flatMap((name) => name?.toLowerCase() ?? []);
}
