// Positions and a few facts about every entry, and no text.
import { effectiveLevelOf } from '../rules/classify';
import { MAX_WAITING } from '../scan/assembler';
import type { Entry, EntryKind } from '../scan/entry';
import type { Level } from '../scan/header';

/** In place of a group's id. */
export const NO_GROUP = -1;
export const ROUTINE = -2;

export interface EntryFacts {
  /** The group of records, and so the finding, that the entry belongs to. */
  readonly groupId: number;
  /** NaN unless it is a trace. */
  readonly traceMs: number;
}

/** What a reader tells about each entry. The last few may be told again, when text is appended. */
export interface EntryStore {
  /** If not, records that belong to no group may go untold. */
  readonly needsEveryEntry: boolean;
  store(entry: Entry, facts: EntryFacts): void;
  groupIdOf(ordinal: number): number;
}

export interface IndexedEntry extends EntryFacts {
  readonly ordinal: number;
  readonly kind: EntryKind;
  readonly level: Level;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly timeMs: number;
  /** Equal for records from the same line of source code. */
  readonly sourceHash: number;
}

/** A growing column of numbers. */
class Column {
  private readonly pages: (Int32Array | Float64Array)[] = [];

  constructor(private readonly Page: Int32ArrayConstructor | Float64ArrayConstructor) {}

  get(index: number): number {
    return this.pages[index >>> PAGE_BITS]?.[index & PAGE_MASK] ?? NO_GROUP;
  }

  set(index: number, value: number): void {
    (this.pages[index >>> PAGE_BITS] ??= new this.Page(PAGE_MASK + 1).fill(NO_GROUP))[index & PAGE_MASK] =
      value;
  }
}

const PAGE_BITS = 12;
const PAGE_MASK = 2 ** PAGE_BITS - 1;
const KINDS: readonly EntryKind[] = ['record', 'crash', 'section', 'text'];
const LEVELS: readonly Level[] = ['info', 'warning', 'error', 'fatal'];

/** Four bytes an entry: enough for a file that is read from disk and never hovered. */
export class GroupIndex implements EntryStore {
  readonly needsEveryEntry: boolean = false;
  private readonly groupIds = new Column(Int32Array);

  store({ ordinal }: Entry, { groupId }: EntryFacts): void {
    this.groupIds.set(ordinal, groupId);
  }

  groupIdOf(ordinal: number): number {
    return this.groupIds.get(ordinal);
  }
}

export class EntryIndex extends GroupIndex {
  override readonly needsEveryEntry = true;
  /** A reader stores entries in order, so the latest is the last. */
  length = 0;
  private readonly lines = new Column(Int32Array);
  private readonly columns = new Column(Int32Array);
  private readonly endLines = new Column(Int32Array);
  /** Kind, level and the source's hash. */
  private readonly traits = new Column(Int32Array);
  private readonly times = new Column(Float64Array);
  private readonly traceTimes = new Column(Float64Array);

  override store(entry: Entry, facts: EntryFacts): void {
    const { ordinal } = entry;
    super.store(entry, facts);
    this.length = ordinal + 1;
    this.lines.set(ordinal, entry.line);
    this.columns.set(ordinal, entry.column);
    this.endLines.set(ordinal, entry.endLine);
    this.traits.set(
      ordinal,
      (hashOf(entry.source) << 4) |
        (KINDS.indexOf(entry.kind) << 2) |
        LEVELS.indexOf(effectiveLevelOf(entry)),
    );
    this.times.set(ordinal, entry.timeMs);
    this.traceTimes.set(ordinal, facts.traceMs);
  }

  at(ordinal: number): IndexedEntry | undefined {
    if (ordinal < 0 || ordinal >= this.length) return undefined;
    const traits = this.traits.get(ordinal);
    return {
      ordinal,
      kind: KINDS[(traits >> 2) & 3] ?? 'text',
      level: LEVELS[traits & 3] ?? 'info',
      line: this.lines.get(ordinal),
      column: this.columns.get(ordinal),
      endLine: this.endLines.get(ordinal),
      timeMs: this.times.get(ordinal),
      sourceHash: traits >> 4,
      groupId: this.groupIdOf(ordinal),
      traceMs: this.traceTimes.get(ordinal),
    };
  }

  *between(fromOrdinal = 0, toOrdinal = this.length): Generator<IndexedEntry> {
    for (
      let ordinal = Math.max(0, fromOrdinal), entry;
      ordinal < toOrdinal && (entry = this.at(ordinal));
      ordinal += 1
    ) {
      yield entry;
    }
  }

  /** The ordinal of the last entry that begins at or before a position, or -1. */
  ordinalBefore(line: number, column: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const entryLine = this.lines.get(middle);
      // A wrapper's prefix belongs to the first entry of its line.
      const isFirstOnLine = middle === 0 || this.lines.get(middle - 1) < entryLine;
      const isAfter =
        entryLine > line || (entryLine === line && !isFirstOnLine && this.columns.get(middle) > column);
      if (isAfter) high = middle;
      else low = middle + 1;
    }
    return low - 1;
  }

  /** Another stream's entry can stand between two lines of this one. */
  entryAt(line: number, column: number): IndexedEntry | undefined {
    const last = this.ordinalBefore(line, column);
    for (let ordinal = last; ordinal >= Math.max(0, last - MAX_WAITING); ordinal -= 1) {
      if (this.endLines.get(ordinal) >= line) return this.at(ordinal);
    }
    return undefined;
  }

  countTracesSlowerThan(totalMs: number): number {
    let count = 0;
    for (let ordinal = 0; ordinal < this.length; ordinal += 1)
      if (this.traceTimes.get(ordinal) > totalMs) count += 1;
    return count;
  }
}

function hashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index += 1)
    hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}
