// The fast way through a chunk. Nearly every line stands behind the same prefix as the last one, and
// either has klog's own header or plainly continues its record. The kernel reads those.
//
// Most of a verbose log is also "quiet": info records that no analysis reads. One that stands between two
// records of the same writer and the same second changes nothing but a count, so it need not become an entry.
import { Field, LineKind } from '../../kernel/contract';
import { spanOf, utf16Width, type Span } from './bytes';
import type { Content } from './content';
import { levelOf, type Header } from './header';
import { kernel, type Kernel, type NotableWords } from './kernel';
import type { LineCursor } from './line-cursor';
import { NO_PREFIX, startBehind, type Prefix } from './prefix';
import { SkimmedContent, type Wrapping } from './skimmed-content';

/** What a sink offers if it can do without some records. */
export interface QuietRecords {
  readonly notable: NotableWords;
  /** Whether the hint makes a record of the latest entry's writer notable. */
  readonly heedsHint: boolean;
  countSkipped(records: number): void;
}

export interface SkimmedSink {
  readonly skimming: QuietRecords | undefined;
  /** Asked before a record that directly follows another, which is therefore complete. */
  maySkip(): boolean;
  countSkipped(records: number): void;
  beginRecord(content: Content, header: Header): void;
  /** Whether the latest entry awaits the lines of a value or a trace. */
  expectsBlock(stream: string): boolean;
  /** Takes lines if they plainly continue the latest entry. */
  continueLatest(span: Span, endLine: number, stream: string): boolean;
}

const UNWRAPPED: Wrapping = { stream: '', excessBytes: 0 };

/** Moves the cursor to the first line that needs a closer look. */
export function skim(cursor: LineCursor, prefix: Prefix, sink: SkimmedSink): void {
  if (!kernel || kernel.isBusy) return;
  kernel.isBusy = true;
  try {
    if (sink.skimming) kernel.useNotable(sink.skimming.notable);
    for (let wrapping; (wrapping = showPrefix(kernel, cursor, prefix));) {
      if (!takeLines(kernel, cursor, wrapping, sink)) break;
    }
  } finally {
    kernel.isBusy = false;
  }
}

/** Gives the kernel the cursor's line as its example of a prefix, if the line has that prefix. */
function showPrefix(kernel: Kernel, cursor: LineCursor, prefix: Prefix): Wrapping | undefined {
  const length = prefix === NO_PREFIX ? 0 : startBehind(prefix, spanOf(cursor.bytes));
  // An empty line may have lost the space that ends its prefix.
  if (length < 0 || (length > 0 && length === cursor.bytes.length)) return undefined;
  kernel.load(cursor);
  kernel.lines.usePrefix(cursor.start, cursor.start + length);
  if (prefix === NO_PREFIX) return UNWRAPPED;
  return { stream: prefix.stream, excessBytes: length - utf16Width(cursor.bytes.slice(0, length)) };
}

/** Returns whether another example of the prefix could take it further. */
function takeLines(kernel: Kernel, cursor: LineCursor, wrapping: Wrapping, sink: SkimmedSink): boolean {
  let { start, number } = cursor;
  let kind = kernel.lines.readLine(start, 0);
  while (kind !== LineKind.Unusual && kind !== LineKind.OtherPrefix) {
    const isRecord = kind !== LineKind.Continuation;
    if (kind === LineKind.QuietRecord) number += skipQuietRecords(kernel, sink);
    if (isRecord)
      sink.beginRecord(new SkimmedContent(kernel, cursor.utf8, number, wrapping), headerOf(kernel));
    const lineCount = isRecord ? 1 : takeBlock(kernel, number, wrapping.stream, sink);
    if (lineCount === 0) break;
    number += lineCount;
    start = kernel.get(Field.NextLineStart);
    kind = kernel.lines.readLine(start, isRecord ? 1 : 0);
  }
  if (number === cursor.number) return false;
  cursor.moveTo(start, number);
  return kind === LineKind.OtherPrefix;
}

/** The last quiet record is never skipped: it may be continued, and it tells how far time has come. */
function skipQuietRecords(kernel: Kernel, sink: SkimmedSink): number {
  if (!sink.maySkip()) return 0;
  const skipped = kernel.lines.skipQuietRecords(sink.skimming?.heedsHint ? 1 : 0);
  sink.countSkipped(skipped);
  return skipped;
}

function headerOf(kernel: Kernel): Header {
  return {
    level: levelOf(kernel.get(Field.LevelLetter)) ?? 'info',
    year: undefined,
    month: kernel.get(Field.Month),
    day: kernel.get(Field.Day),
    timeOfDayMs: kernel.get(Field.SecondOfDay) * 1000 + kernel.get(Field.Micros) / 1000,
    pid: kernel.get(Field.Pid),
  };
}

/** Returns how many lines the latest entry has taken. */
function takeBlock(kernel: Kernel, number: number, stream: string, sink: SkimmedSink): number {
  if (!sink.expectsBlock(stream)) return 0;
  const lineCount = kernel.lines.readBlock();
  return sink.continueLatest(spanOf(kernel.block), number + lineCount - 1, stream) ? lineCount : 0;
}
