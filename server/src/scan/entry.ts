import { bytesOf, decode, matchEnd, MAX_RECORD_BYTES, utf16Width, type Span } from './bytes';
import type { Level } from './header';
import type { Line } from './line';
import { openingKeyOf, type Openings } from './openings';

/** One line of klog, or of foreign text, once its wrappers are off. */
export interface Content {
  /** The line of the file where it begins. */
  readonly line: Line;
  readonly endLine: number;
  readonly span: Span;
  /** -1 where there is no header. */
  readonly messageStart: number;
  readonly stream: string;
  /** `json-unlevelled` is a JSON record that may have been either an info or a warning. */
  readonly form: 'text' | 'json' | 'json-unlevelled';
}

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

const LINE_FEED = 0x0a;
const SPACE = 0x20;
const TRACE_KEY = openingKeyOf('Trace', 0, Infinity);
const TRACE_OPENING = /Trace\[\d+\]:/y;
// After the pid, or after padding that is not a plain space.
const SOURCE = /^(?:\S*\xa0)?([^\s\]]*:[^\s\]:.]*)\]/;

/** A record, a crash or a stretch of other text. It keeps its chunk alive: do not hold on to it. */
export class Entry {
  /** Its position among all entries, from zero. */
  ordinal = 0;
  endLine: number;
  /** Where the message begins in the content's bytes. */
  readonly messageStart: number;
  readonly isTrace: boolean;
  private readonly openingKey: number;
  /** Lines that follow each other in those bytes are taken as they stand, up to here. */
  private messageEnd: number;
  private furtherLines = '';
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
    const { span, endLine, messageStart } = content;
    this.endLine = endLine;
    this.messageStart = messageStart < 0 ? span.start : messageStart;
    this.messageEnd = span.end;
    this.openingKey = openingKeyOf(span.bytes, this.messageStart, span.end);
    this.isTrace = this.openingKey === TRACE_KEY && this.opensWith(TRACE_OPENING);
  }

  get line(): number {
    return this.content.line.number;
  }

  /** The UTF-16 column of the header. */
  get column(): number {
    const { line, span } = this.content;
    if (span === line) return line.column;
    const raw = bytesOf(line);
    const opening = this.content.form === 'text' ? bytesOf(span).slice(0, 5) : '{';
    const offset = span.bytes === line.bytes ? span.start - line.start : raw.indexOf(opening);
    return line.column + utf16Width(raw.slice(0, Math.max(offset, 0)));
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
    this.decodedMessage = this.content.line.isFlattened ? restoreLines(text) : text;
    return this.decodedMessage;
  }

  /** Source and message, undecoded: a cheap way to know a record that was seen before. */
  get signature(): string {
    return this.bytesFrom(this.sourceStart);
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

  lookUp<Meaning>(openings: Openings<Meaning>): Meaning | undefined {
    return openings.find(this.openingKey, this.content.span.bytes, this.messageStart, this.content.span.end);
  }

  /** Tests the start of the message against a sticky ASCII pattern, without decoding it. */
  opensWith(pattern: RegExp): boolean {
    return matchEnd(pattern, this.content.span.bytes, this.messageStart) >= 0;
  }

  addLine(span: Span, endLine: number): void {
    this.endLine = endLine;
    if (this.isCut) return;
    const isNextInChunk = span.start === this.messageEnd + 1 && span.bytes === this.content.span.bytes;
    if (isNextInChunk && this.furtherLines === '' && span.bytes.charCodeAt(this.messageEnd) === LINE_FEED)
      this.messageEnd = span.end;
    else this.furtherLines += `\n${bytesOf(span)}`;
  }

  private bytesFrom(start: number): string {
    return this.content.span.bytes.slice(start, this.messageEnd) + this.furtherLines;
  }

  private get sourceStart(): number {
    const { span, messageStart } = this.content;
    let start = messageStart - 2;
    while (start > span.start && span.bytes.charCodeAt(start - 1) !== SPACE) start -= 1;
    return Math.max(start, span.start);
  }

  private get length(): number {
    return this.messageEnd - this.content.span.start + this.furtherLines.length;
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
