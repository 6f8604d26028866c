import { NO_WORDING } from '../../kernel/contract';
import { bytesOf, decode, matchEnd, MAX_RECORD_BYTES, utf16Width } from './bytes';
import type { Content } from './content';
import type { Level } from './header';
import { kernel } from './kernel';
import { openingKeyOf } from './openings';

/**
 * A record has a header. A crash is a panic, a goroutine dump or an `Error:` without one.
 * A section line names the log that follows it. Everything else is text.
 */
export type EntryKind = 'record' | 'crash' | 'section' | 'text';

/** Where and when an entry begins. It holds no text, so it is what analyses keep. */
export class Place {
  constructor(
    readonly ordinal: number,
    readonly line: number,
    readonly column: number,
    /** NaN before the log's first record. */
    readonly timeMs: number,
  ) {}
}

const SPACE = 0x20;
const TRACE_KEY = openingKeyOf('Trace', 0);
const TRACE_OPENING = /Trace\[\d+\]:/y;
// After the pid, or after padding that is not a plain space.
const SOURCE = /^(?:\S*\xa0)?([^\s\]]*:[^\s\]:.]*)\]/;

/** A record, a crash or a stretch of other text. Its text may be gone once a sink has had it. */
export class Entry {
  /** Its position among all entries, from zero. */
  ordinal = 0;
  endLine: number;
  readonly isTrace: boolean;
  private furtherLines = '';
  private knownWordingId: number;
  private decodedMessage: string | undefined = undefined;

  constructor(
    readonly kind: EntryKind,
    readonly content: Content,
    readonly stream: string,
    readonly level: Level,
    /** An entry without a header takes the time of the record before it. */
    readonly timeMs: number,
    readonly pid: number,
  ) {
    this.endLine = content.endLine;
    this.knownWordingId = content.wordingId;
    this.isTrace = content.openingKey === TRACE_KEY && this.opensWith(TRACE_OPENING);
  }

  get line(): number {
    return this.content.lineNumber;
  }

  /** The UTF-16 column of the header. */
  get column(): number {
    return this.content.column;
  }

  /** Where the message begins in the content's bytes. */
  get messageStart(): number {
    const { messageStart } = this.content;
    return messageStart < 0 ? this.content.span.start : messageStart;
  }

  /** Where its share of its first line ends. */
  get firstLineEndColumn(): number {
    return this.content.line.column + utf16Width(bytesOf(this.content.line));
  }

  get place(): Place {
    return new Place(this.ordinal, this.line, this.column, this.timeMs);
  }

  get header(): string {
    const { span, messageStart } = this.content;
    return messageStart < 0 ? '' : toText(span.bytes.slice(span.start, messageStart));
  }

  /** `dispatcher.go:210`, or '' where the header names none. */
  get source(): string {
    const { span, messageStart } = this.content;
    return messageStart < 0
      ? ''
      : decode(SOURCE.exec(span.bytes.slice(this.sourceStart, messageStart))?.[1] ?? '');
  }

  /** Everything after the header, with its continuation lines. */
  get message(): string {
    if (this.decodedMessage !== undefined) return this.decodedMessage;
    const text = toText(this.bytesFrom(this.messageStart));
    this.decodedMessage = this.content.isFlattened ? restoreLines(text) : text;
    return this.decodedMessage;
  }

  /** Equal only for entries with the same level, source and message. Some have `NO_WORDING`. */
  get wordingId(): number {
    return (this.knownWordingId ||=
      kernel?.identify(this.level, this.bytesFrom(this.sourceStart)) ?? NO_WORDING);
  }

  /** The message as a byte string, for readers that decode only what they keep. */
  get undecodedMessage(): string {
    return this.bytesFrom(this.messageStart);
  }

  /** It was too long to read whole. */
  get isCut(): boolean {
    const { start, end } = this.content.line;
    return Math.max(this.length, end - start) >= MAX_RECORD_BYTES;
  }

  /** Tests the start of the message against a sticky ASCII pattern, without decoding it. */
  opensWith(pattern: RegExp): boolean {
    return matchEnd(pattern, this.content.span.bytes, this.messageStart) >= 0;
  }

  addLines(lines: string, endLine: number): void {
    this.endLine = endLine;
    if (this.isCut) return;
    this.knownWordingId = NO_WORDING;
    // The line that crosses the limit is the last, however the lines are grouped.
    const room = MAX_RECORD_BYTES - this.length - 1;
    const lastEnd = room < lines.length ? lines.indexOf('\n', room) : -1;
    this.furtherLines += `\n${lastEnd < 0 ? lines : lines.slice(0, lastEnd)}`;
  }

  /** Copies its text out of the chunk. */
  keepText(): void {
    void this.content.line;
  }

  private bytesFrom(start: number): string {
    const { bytes, end } = this.content.span;
    return bytes.slice(start, end) + this.furtherLines;
  }

  private get sourceStart(): number {
    const { span, messageStart } = this.content;
    let start = messageStart - 2;
    while (start > span.start && span.bytes.charCodeAt(start - 1) !== SPACE) start -= 1;
    return Math.max(start, span.start);
  }

  private get length(): number {
    const { start, end } = this.content.span;
    return end - start + this.furtherLines.length;
  }
}

function toText(bytes: string): string {
  const text = decode(bytes);
  return text.length === bytes.length ? text : text.replaceAll('\u00a0', ' ');
}

function restoreLines(flattened: string): string {
  if (flattened.startsWith('Trace[')) return flattened.replace(/ (?=Trace\[\d+\]: )/g, '\n');
  return flattened.replace(/ (?=goroutine \d+ \[)/g, '\n');
}
