// Where the time went: to installs, and to waits on storage.
import { max, sum } from 'd3-array';
import { describeTrace } from '../../diagnosis/words/traces';
import { traces } from '../../facts/traces';
import { stallsOf, type LogModel } from '../../model/log-model';
import { countOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { slowestTraces } from '../budgets';
import { describeTime } from '../phase-words';

export function describeTimeSpent(model: LogModel): string[] {
  if (model.isExcerpt) return [];
  const time = describeTime(model);
  return [time && `Time: ${time}.`, describeStalls(model), describeSlowest(model)].flatMap(
    (one) => one || [],
  );
}

function describeSlowest(model: LogModel): string | undefined {
  const [slowest] = slowestTraces(model);
  const count = model.tableOf(traces).length;
  const which = count === 1 ? 'The only slow trace' : `The slowest of ${countOf(count, 'trace')}`;
  return slowest && `${which} is ${describeTrace(slowest.fact)}.`;
}

function describeStalls(model: LogModel): string | false {
  const lengthsMs = stallsOf(model).map(({ startMs, endMs }) => endMs - startMs);
  const { length } = lengthsMs;
  const total = formatDuration(sum(lengthsMs));
  if (length <= 1) return length > 0 && `Storage stalled once, for ${total}.`;
  const times = length === 2 ? 'twice' : countOf(length, 'time');
  return `Storage stalled ${times}, for ${total} in all and ${formatDuration(max(lengthsMs) ?? 0)} at most.`;
}
