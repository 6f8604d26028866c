import { LEVELS } from '../scan/header';
import type { LogRecord } from '../scan/record';
import { SECOND_MS } from '../text/time';
import { Column, type PackedColumn } from './column';
import { countWhile, rowsOf, type Place, type RecordRow, type RowKind, type Table } from './table';

/** What many records have in common, and so is stored once. */
interface Writer extends Pick<RecordRow, 'stream' | 'pid' | 'isThread' | 'isFlattened'> {
  readonly id: number;
  readonly dayIndex: number;
  /** Of that day. */
  readonly fromSecond: number;
}

/** Plain data, which can cross to another thread. */
export interface PackedRecords {
  readonly length: number;
  readonly columns: readonly PackedColumn[];
  readonly writers: readonly Writer[];
}

/** How one log's records take their place among a bundle's. */
export interface Placement {
  readonly firstDayIndex: number;
  readonly nameOf: (stream: string) => string;
  /** For each stream, the ordinal in its own log up to which its records are copies. */
  readonly copiedUpTo: ReadonlyMap<string, number>;
}

const KINDS: readonly RowKind[] = ['klog', 'crash', 'section', 'text', 'formatted', 'object', 'copy'];
const KIND_BITS = 0b11100;
const COPY = KINDS.indexOf('copy') << 2;
const GO_SOURCE = /\.(?:go|s):\d+$/;
const NO_WRITER: Writer = {
  id: -1,
  stream: '',
  pid: -1,
  isThread: false,
  isFlattened: false,
  dayIndex: -1,
  fromSecond: 0,
};
/** The microseconds of half an hour fit in a column. */
const WRITER_SECONDS = 1800;

/** A row for every record: 12 bytes in a plain log, and at most 20. */
export class RecordTable implements Table<RecordRow> {
  length = 0;
  /** The `timeMs` at which each of the log's days begins. */
  midnightsMs: readonly number[] = [];
  private readonly endLines = new Column();
  /** The lines between the record before and this one: nearly always none. */
  private readonly gaps = new Column();
  private readonly columns = new Column();
  /** Since the writer's `fromSecond`. */
  private readonly microseconds = new Column();
  /** The writer's id, then three bits for the kind and two for the level. */
  private readonly traits = new Column();
  private readonly allColumns = [this.endLines, this.gaps, this.columns, this.microseconds, this.traits];
  private readonly writers: Writer[] = [];
  private readonly writersByKey = new Map<string, Writer>();
  private mostLines = 0;

  /** Returns a number that is equal for the records of one process in one half hour. */
  add(record: LogRecord): number {
    const { id, fromSecond } = this.writerOf(record);
    const { kind, level, line, endLine } = record;
    const ordinal = this.length++;
    this.endLines.set(ordinal, endLine);
    this.gaps.set(ordinal, line - this.lineAfter(ordinal - 1));
    this.columns.set(ordinal, record.column);
    this.microseconds.set(ordinal, Math.round((record.timeOfDayMs - fromSecond * SECOND_MS) * 1000) || 0);
    this.traits.set(ordinal, (id << 5) | (KINDS.indexOf(kind) << 2) | LEVELS.indexOf(level));
    this.mostLines = Math.max(this.mostLines, endLine - line);
    return id;
  }

  pack(): PackedRecords {
    const { length, writers } = this;
    return { length, writers, columns: this.allColumns.map((column) => column.pack(length)) };
  }

  /** Another log's records. They keep their own lines, so only one log's table can be searched by position. */
  append(
    { length, columns, writers }: PackedRecords,
    { firstDayIndex, nameOf, copiedUpTo }: Placement,
  ): void {
    const [first, firstId] = [this.length, this.writers.length];
    const lastCopies = writers.map(({ stream }) => copiedUpTo.get(stream) ?? -1);
    for (const writer of writers) {
      const dayIndex = writer.dayIndex < 0 ? -1 : firstDayIndex + writer.dayIndex;
      this.writers.push({ ...writer, id: firstId + writer.id, stream: nameOf(writer.stream), dayIndex });
    }
    this.allColumns.forEach((column, index) => column.append(first, columns[index] ?? []));
    if (length > 0) this.gaps.set(first, this.gaps.get(first) - this.lineAfter(first - 1));
    for (let index = 0; index < length; index += 1) {
      const own = this.traits.get(first + index);
      const isCopy = index <= (lastCopies[own >>> 5] ?? -1);
      this.traits.set(first + index, (isCopy ? (own & ~KIND_BITS) | COPY : own) + (firstId << 5));
    }
    this.length += length;
  }

  kindAt(ordinal: number): RowKind {
    return kindIn(this.traits.get(ordinal));
  }

  at(ordinal: number): RecordRow | undefined {
    if (ordinal < 0 || ordinal >= this.length) return undefined;
    const traits = this.traits.get(ordinal);
    const writer = this.writers[traits >>> 5] ?? NO_WRITER;
    const { stream, pid, isThread, isFlattened } = writer;
    return {
      ordinal,
      line: this.lineAt(ordinal),
      column: this.columns.get(ordinal),
      timeMs: this.timeAt(ordinal, writer),
      endLine: this.endLines.get(ordinal),
      kind: kindIn(traits),
      level: LEVELS[traits & 3] ?? 'info',
      stream,
      pid,
      isThread,
      isFlattened,
    };
  }

  [Symbol.iterator](): Iterator<RecordRow> {
    return rowsOf(this);
  }

  *between(fromOrdinal: number, toOrdinal: number): Generator<RecordRow> {
    for (
      let ordinal = Math.max(0, fromOrdinal), row;
      ordinal < toOrdinal && (row = this.at(ordinal));
      ordinal += 1
    )
      yield row;
  }

  placeAt(ordinal: number): Place {
    return {
      ordinal,
      line: this.lineAt(ordinal),
      column: this.columns.get(ordinal),
      timeMs: this.timeAt(ordinal),
    };
  }

  /** The ordinal of the last record that begins at or before a position, or -1. */
  ordinalBefore(line: number, column: number): number {
    const beginsBefore = (ordinal: number): boolean => {
      const ownLine = this.lineAt(ordinal);
      // A wrapper's prefix belongs to the first record of its line.
      const isFirstOnLine = ordinal === 0 || this.lineAt(ordinal - 1) < ownLine;
      return ownLine < line || (ownLine === line && (isFirstOnLine || this.columns.get(ordinal) <= column));
    };
    return countWhile(this.length, beginsBefore) - 1;
  }

  /** The record that a position is in. Another stream's records can stand between two of its lines. */
  rowAt(line: number, column: number): RecordRow | undefined {
    for (let ordinal = this.ordinalBefore(line, column); ordinal >= 0; ordinal -= 1) {
      if (this.endLines.get(ordinal) >= line) return this.at(ordinal);
      if (this.lineAt(ordinal) < line - this.mostLines) break;
    }
    return undefined;
  }

  private lineAfter(ordinal: number): number {
    return ordinal < 0 ? 0 : this.endLines.get(ordinal) + 1;
  }

  private lineAt(ordinal: number): number {
    return this.lineAfter(ordinal - 1) + this.gaps.get(ordinal);
  }

  private timeAt(ordinal: number, { dayIndex, fromSecond } = this.writerAt(ordinal)): number {
    if (dayIndex < 0) return NaN;
    const microseconds = this.microseconds.get(ordinal);
    const fraction = microseconds % 1e6;
    const second = fromSecond + (microseconds - fraction) / 1e6;
    return (this.midnightsMs[dayIndex] ?? NaN) + (second * SECOND_MS + fraction / 1000);
  }

  private writerAt(ordinal: number): Writer {
    return this.writers[this.traits.get(ordinal) >>> 5] ?? NO_WRITER;
  }

  /** -1 if the record has no time. */
  dayIndexAt(ordinal: number): number {
    return this.writerAt(ordinal).dayIndex;
  }

  private writerOf({ stream, pid, source, isFlattened, day, timeOfDayMs }: LogRecord): Writer {
    const dayIndex = day?.index ?? -1;
    const fromSecond = Math.floor(timeOfDayMs / SECOND_MS / WRITER_SECONDS) * WRITER_SECONDS || 0;
    const last = this.length > 0 ? this.writerAt(this.length - 1) : NO_WRITER;
    const isSameProcess = last.pid === pid && last.stream === stream && last.isFlattened === isFlattened;
    if (isSameProcess && last.dayIndex === dayIndex && last.fromSecond === fromSecond) return last;

    const isThread = !GO_SOURCE.test(source);
    const key = [pid, isThread, isFlattened, dayIndex, fromSecond, stream].join();
    let writer = this.writersByKey.get(key);
    if (!writer) {
      writer = { id: this.writers.length, stream, pid, isThread, isFlattened, dayIndex, fromSecond };
      this.writers.push(writer);
      this.writersByKey.set(key, writer);
    }
    return writer;
  }
}

function kindIn(traits: number): RowKind {
  return KINDS[(traits & KIND_BITS) >> 2] ?? 'text';
}
