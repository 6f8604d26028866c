// The records around those that are selected, from the same log.
import type { BundledLog } from '../../analysis/logs';
import { logOf, type LogModel } from '../../model/log-model';
import type { RecordSink } from '../../scan/assembler';
import { isScaffolding, type LogRecord } from '../../scan/record';
import type { Condition } from './record-conditions';

export type Role = 'selected' | 'before' | 'after';

/** An object has no context and is none: the lines around it are other objects', and may be a Secret's. */
export function withContext(
  model: LogModel,
  includes: Condition,
  count: number,
  sink: (record: LogRecord, role: Role) => void,
): RecordSink {
  if (count === 0) return (record) => void (includes(record) && sink(record, 'selected'));
  let [log, passed, owed]: [BundledLog | undefined, LogRecord[], number] = [undefined, [], 0];
  return (record) => {
    const own = logOf(model, record);
    if (own !== log) [log, passed, owed] = [own, [], 0];
    if (includes(record)) {
      const isLogged = record.kind !== 'object';
      if (isLogged) for (const before of passed.splice(0)) sink(before, 'before');
      if (isLogged) owed = count;
      return sink(record, 'selected');
    }
    if (!log || !isLoggedIn(log, record)) return;
    if (owed > 0) sink(record, 'after');
    else if (passed.push(record) > count) passed.shift();
    owed = Math.max(0, owed - 1);
  };
}

/** Plain text is a program's output only in a log whose writer is known. Elsewhere it may be anything that was pasted. */
function isLoggedIn({ isLog, provenance: { pod, container, unit } }: BundledLog, record: LogRecord): boolean {
  if (!isLog || record.kind === 'object' || isScaffolding(record)) return false;
  return record.kind !== 'text' || (pod ?? container ?? unit) !== undefined;
}
