// The fast way through a chunk. Nearly every line stands behind the same prefix as the last one, and
// either has klog's own header or plainly continues its record. The kernel reads those.
//
// Most of a verbose log is also "quiet": info records that no analysis reads. One that stands between two
// records of the same writer and the same second changes nothing but a count, so it need not become an entry.
import { Field, LineKind } from '../../kernel/contract';
import { spanOf, type Span } from './bytes';
import type { Content } from './content';
import { levelOf, type Header } from './header';
import { kernel, type Kernel, type NotableWords } from './kernel';
import type { LineCursor } from './line-cursor';
import { NO_PREFIX, type Prefix } from './prefix';
import { NO_SHAPE, shapeOfPrefix } from './prefix-shape';
import { SkimmedContent } from './skimmed-content';

/** What a sink offers if it can do without some records. */
export interface QuietRecords {
  readonly notable: NotableWords;
  /** Whether a record with the latest entry's pid is sure to be from the same process. */
  readonly knowsWriter: boolean;
  /** Whether the keyword makes a record of the latest entry's writer notable. */
  readonly heedsKeyword: boolean;
  countSkipped(records: number): void;
}

export interface SkimmedSink {
  readonly skimming: QuietRecords | undefined;
  /** Hands on the latest record, which another directly follows. Returns whether records may now be skipped. */
  prepareToSkip(): boolean;
  countSkipped(records: number): void;
  beginRecord(content: Content, header: Header): void;
  /** Whether the latest entry awaits the lines of a value or a trace. */
  expectsBlock(stream: string): boolean;
  /** Takes lines if they plainly continue the latest entry. */
  continueLatest(span: Span, endLine: number, stream: string): boolean;
}

/** Working out a shape costs as much as reading a few lines, and a prefix with an id has a new one each line. */
const MIN_LINES_PER_SHAPE = 16;

export class Skimmer {
  private shape = NO_SHAPE;
  private nextShapeLine = 0;

  constructor(private readonly sink: SkimmedSink) {}

  /** Moves the cursor to the first line that needs a closer look. */
  skim(cursor: LineCursor, prefix: Prefix): void {
    if (!kernel || kernel.isBusy) return;
    kernel.isBusy = true;
    try {
      if (prefix === NO_PREFIX) this.shape = NO_SHAPE;
      let needsShape = this.shape.prefix !== prefix || this.takeLines(kernel, cursor);
      while (needsShape && this.learnShape(cursor, prefix)) needsShape = this.takeLines(kernel, cursor);
    } finally {
      kernel.isBusy = false;
    }
  }

  private learnShape(cursor: LineCursor, prefix: Prefix): boolean {
    if (cursor.number < this.nextShapeLine) return false;
    this.nextShapeLine = cursor.number + MIN_LINES_PER_SHAPE;
    const shape = shapeOfPrefix(prefix, cursor.span);
    if (shape) this.shape = shape;
    return shape !== undefined;
  }

  /** Returns whether it stopped at a prefix of another shape. */
  private takeLines(kernel: Kernel, cursor: LineCursor): boolean {
    kernel.load(cursor);
    kernel.usePrefix(this.shape);
    if (this.sink.skimming) kernel.useNotable(this.sink.skimming.notable);
    let kind = kernel.lines.readLine(cursor.offset, 0);
    while (kind !== LineKind.Unusual && kind !== LineKind.OtherPrefix) {
      if (kind === LineKind.MaybeQuietRecord) cursor.number += this.skipQuietRecords(kernel);
      const isRecord = kind !== LineKind.Continuation;
      const lineCount = isRecord ? this.takeRecord(kernel, cursor) : this.takeBlock(kernel, cursor);
      if (lineCount === 0) break;
      cursor.number += lineCount;
      cursor.offset = kernel.get(Field.NextLineStart);
      kind = kernel.lines.readLine(cursor.offset, isRecord ? 1 : 0);
    }
    return kind === LineKind.OtherPrefix;
  }

  /** The last quiet record is never skipped: it may be continued, and it tells how far time has come. */
  private skipQuietRecords(kernel: Kernel): number {
    const { sink } = this;
    if (!sink.prepareToSkip()) return 0;
    const skipped = kernel.lines.skipQuietRecords(sink.skimming?.heedsKeyword ? 1 : 0);
    sink.countSkipped(skipped);
    return skipped;
  }

  private takeRecord(kernel: Kernel, { utf8, number }: LineCursor): 1 {
    this.sink.beginRecord(new SkimmedContent(kernel, utf8, number, this.shape), {
      level: levelOf(kernel.get(Field.LevelLetter)) ?? 'info',
      year: undefined,
      month: kernel.get(Field.Month),
      day: kernel.get(Field.Day),
      timeOfDayMs: kernel.get(Field.SecondOfDay) * 1000 + kernel.get(Field.Micros) / 1000,
      pid: kernel.get(Field.Pid),
    });
    return 1;
  }

  /** Returns how many lines the latest entry has taken. */
  private takeBlock(kernel: Kernel, { number }: LineCursor): number {
    const { stream } = this.shape.prefix;
    if (!this.sink.expectsBlock(stream)) return 0;
    const lineCount = kernel.lines.readBlock();
    return this.sink.continueLatest(spanOf(kernel.block), number + lineCount - 1, stream) ? lineCount : 0;
  }
}
