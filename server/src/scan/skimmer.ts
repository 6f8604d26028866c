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
  /** Whether a record with the latest entry's pid is sure to be from the same process. */
  readonly knowsWriter: boolean;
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
  const bytes = prefix === NO_PREFIX ? '' : prefixOf(cursor.span, prefix);
  if (bytes === undefined) return undefined;
  kernel.load(cursor);
  kernel.lines.usePrefix(cursor.offset, cursor.offset + bytes.length, prefix.hasTime ? 1 : 0);
  return bytes === '' ? UNWRAPPED : { stream: prefix.stream, excessBytes: bytes.length - utf16Width(bytes) };
}

function prefixOf(line: Span, prefix: Prefix): string | undefined {
  const end = startBehind(prefix, line);
  // An empty line may have lost the space that ends its prefix.
  return end > line.start && end < line.end ? line.bytes.slice(line.start, end) : undefined;
}

/** Returns whether another example of the prefix could take it further. */
function takeLines(kernel: Kernel, cursor: LineCursor, wrapping: Wrapping, sink: SkimmedSink): boolean {
  const firstNumber = cursor.number;
  let kind = kernel.lines.readLine(cursor.offset, 0);
  while (kind !== LineKind.Unusual && kind !== LineKind.OtherPrefix) {
    if (kind === LineKind.QuietRecord) cursor.number += skipQuietRecords(kernel, sink);
    const isRecord = kind !== LineKind.Continuation;
    const lineCount = isRecord
      ? takeRecord(kernel, cursor, wrapping, sink)
      : takeBlock(kernel, cursor, wrapping, sink);
    if (lineCount === 0) return false;
    cursor.number += lineCount;
    cursor.offset = kernel.get(Field.NextLineStart);
    kind = kernel.lines.readLine(cursor.offset, isRecord ? 1 : 0);
  }
  return kind === LineKind.OtherPrefix && cursor.number > firstNumber;
}

/** The last quiet record is never skipped: it may be continued, and it tells how far time has come. */
function skipQuietRecords(kernel: Kernel, sink: SkimmedSink): number {
  if (!sink.maySkip()) return 0;
  const skipped = kernel.lines.skipQuietRecords(sink.skimming?.heedsHint ? 1 : 0);
  sink.countSkipped(skipped);
  return skipped;
}

function takeRecord(kernel: Kernel, cursor: LineCursor, wrapping: Wrapping, sink: SkimmedSink): 1 {
  sink.beginRecord(new SkimmedContent(kernel, cursor.utf8, cursor.number, wrapping), {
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
function takeBlock(kernel: Kernel, { number }: LineCursor, { stream }: Wrapping, sink: SkimmedSink): number {
  if (!sink.expectsBlock(stream)) return 0;
  const lineCount = kernel.lines.readBlock();
  return sink.continueLatest(spanOf(kernel.block), number + lineCount - 1, stream) ? lineCount : 0;
}
