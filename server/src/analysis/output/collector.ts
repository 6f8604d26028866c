// Follows each stream as it is scanned, and keeps only what its `ProgramOutput` needs.
import { complains, lineOf, readComplaint } from '../../facts/complaints/complaint';
import { isScaffolding, type LogRecord } from '../../scan/record';
import type { ProgramOutput } from './program-output';

interface Tally {
  readonly firstOrdinal: number;
  recordCount: number;
  readonly tail: LogRecord[];
}

export type SavedOutputs = ReadonlyMap<string, Readonly<Tally>>;

/** A usage text or a farewell may follow the error. */
const KEPT_RECORDS = 30;
const MAX_STREAMS = 2000;
const FRAME = /^\s+(?:at |File "|\.\.\. \d)/;

export class OutputCollector {
  /** The streams that have written since the last `save`. */
  private readonly active = new Map<string, Tally>();

  constructor(private saved: SavedOutputs = new Map()) {}

  add(record: LogRecord): void {
    if (record.kind === 'object' || isScaffolding(record)) return;
    if (record.kind === 'text' && FRAME.test(record.message)) return;
    const tally = this.active.get(record.stream) ?? this.activate(record);
    if (!tally) return;
    tally.recordCount += 1;
    if (tally.tail.push(record) > 2 * KEPT_RECORDS) tally.tail.splice(0, KEPT_RECORDS);
  }

  /** Nothing that is added later changes it. */
  save(): SavedOutputs {
    this.saved = new Map([...this.saved, ...this.active]);
    this.active.clear();
    return this.saved;
  }

  /** In the order of their first records. */
  result(): ProgramOutput[] {
    return [...this.save().values()].flatMap(({ firstOrdinal, recordCount, tail }) => {
      const last = tail.at(-1);
      if (!last) return [];
      const error = tail.slice(-KEPT_RECORDS).findLast(complains);
      return {
        firstOrdinal,
        recordCount,
        lastLine: { ordinal: last.ordinal, text: lineOf(last) },
        lastError: error && {
          ...readComplaint(error),
          isAtEnd: error === last,
          isFatal: error.level === 'fatal',
        },
        repeated: [],
        listening: [],
        readyOrdinal: undefined,
      };
    });
  }

  private activate({ stream, ordinal }: LogRecord): Tally | undefined {
    const before = this.saved.get(stream);
    if (!before && this.saved.size + this.active.size >= MAX_STREAMS) return undefined;
    const tally = before
      ? { ...before, tail: [...before.tail] }
      : { firstOrdinal: ordinal, recordCount: 0, tail: [] };
    this.active.set(stream, tally);
    return tally;
  }
}
