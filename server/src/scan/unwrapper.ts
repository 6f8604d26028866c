// Takes off whatever was put around each line of klog: prefixes, envelopes, colours, or several of them.
import { bytesOf, decode, encode, matchEnd, MAX_RECORD_BYTES, spanOf, startsWith, type Span } from './bytes';
import type { Clock } from './clock';
import type { Content } from './entry';
import { findOpenQuote, openJsonEnvelope, readQuotedCsvField } from './envelope';
import { findMessageStart, HEADER_SOURCE } from './header';
import { parseJsonObject, toKlogText } from './json-record';
import { ESCAPE, type Line, type LineSink } from './line';
import { isTaggedPartial, NO_PREFIX, Prefixes, type Prefix } from './prefix';
import type { Cursor } from './skimmer';
import { hintAtYear } from './year-hints';

export interface ContentSink {
  acceptContent(content: Content): void;
  /** Takes a line if it is a record, or plainly continues the latest entry. */
  acceptIfPlain(line: Line, span: Span, stream: string): boolean;
  skim(cursor: Cursor, prefix: Prefix): number;
  /** Inside a `key=<` value, an indented header is only text. */
  isInsideValue(stream: string): boolean;
}

/** Where the line being unwrapped came from. */
interface Origin {
  readonly line: Line;
  readonly endLine: number;
  readonly stream: string;
  readonly depth: number;
}

const MAX_PREFIX_BYTES = 1024;
const MAX_DEPTH = 4;
const MAX_UNFINISHED_LINES = 16;

// eslint-disable-next-line no-control-regex -- these sequences begin with one
const ANSI_SEQUENCE = /\x1b\[[0-?]{0,32}[ -/]?[@-~]/g;
const KLOG_START = new RegExp(String.raw`${HEADER_SOURCE}|Trace\[\d+\]: |\{[\\"]?"ts[\\"]?":\d`);
const TRACE_LINE = /Trace\[\d+\]:/y;
const INDENT = /[ \t]|\xc2\xa0/y;
const JSON_START = /\{ ?"/y;

export class Unwrapper implements LineSink {
  private readonly prefixes = new Prefixes();
  private lastPrefix = NO_PREFIX;
  /** Lines that a container runtime cut into pieces, by stream. */
  private readonly unfinished = new Map<string, { origin: Origin; bytes: string }>();
  /** The stream of a CSV field that goes on in the next line. */
  private openFieldStream: string | undefined;

  constructor(
    private readonly sink: ContentSink,
    private readonly clock: Clock,
  ) {}

  acceptLine(line: Line): void {
    if (!line.mayHaveEscapes && this.openFieldStream === undefined && this.acceptUsual(line)) return;
    const origin = { line, endLine: line.number, stream: this.openFieldStream ?? '', depth: 0 };
    if (this.openFieldStream !== undefined && findMessageStart(line) < 0) {
      this.unwrapCsvField(bytesOf(line), origin);
    } else {
      this.openFieldStream = undefined;
      this.unwrap(line.mayHaveEscapes ? withoutColours(line) : line, origin);
    }
  }

  skim(cursor: Cursor): number {
    const isBetweenLines = this.openFieldStream === undefined && this.unfinished.size === 0;
    return isBetweenLines ? this.sink.skim(cursor, this.lastPrefix) : 0;
  }

  end(): void {
    for (const stream of [...this.unfinished.keys()]) this.finishPieces(stream);
  }

  /** Nearly every line stands behind the same prefix as the last one, or behind none. */
  private acceptUsual(line: Line): boolean {
    const { bytes, end } = line;
    const { pattern, stream, hasPartialTag } = this.lastPrefix;
    const start = this.lastPrefix === NO_PREFIX ? line.start : matchEnd(pattern, bytes, line.start);
    if (start < 0 || this.lastPrefix.separator) return false;
    if (hasPartialTag && (this.unfinished.size > 0 || isTaggedPartial(bytes, start))) return false;
    const span = start === line.start ? line : { bytes, start, end };
    return this.sink.acceptIfPlain(line, span, stream);
  }

  private unwrap(span: Span, origin: Origin): void {
    if (origin.depth > MAX_DEPTH) return this.emit(span, origin);
    if (opensKlogText(span)) return this.unwrapBehind(NO_PREFIX, span, span.start, origin);

    const valueStart = matchEnd(this.lastPrefix.pattern, span.bytes, span.start);
    const continuesValue =
      valueStart >= 0 && this.isValueLine(from(span, valueStart), this.lastPrefix, origin);
    const prefix = continuesValue ? this.lastPrefix : this.prefixes.find(span);
    const start = Math.max(span.start, matchEnd(prefix.pattern, span.bytes, span.start));
    this.unwrapBehind(prefix, span, start, origin);
  }

  private unwrapBehind(prefix: Prefix, whole: Span, start: number, outer: Origin): void {
    const span = from(whole, start);
    const origin = within(outer, prefix.stream);
    if (outer.depth === 0) this.lastPrefix = prefix;
    if (prefix !== NO_PREFIX) hintAtYear(this.clock, whole.bytes.slice(whole.start, start));

    const isPartial = prefix.hasPartialTag && isTaggedPartial(span.bytes, start);
    if (isPartial || (prefix.hasPartialTag && this.unfinished.has(origin.stream))) {
      this.addPiece(bytesOf(span), origin, isPartial);
    } else if (prefix.separator && span.bytes[start] === '"') {
      this.unwrapCsvField(bytesOf(span).slice(1), origin);
    } else if (opensKlogText(span) || this.isValueLine(span, prefix, outer)) {
      this.emit(prefix.separator === ',' ? untilComma(span) : span, origin);
    } else if (!this.unwrapJson(span, origin) && !this.unwrapNewPrefix(whole, start, outer)) {
      this.emit(span, origin);
    }
  }

  private isValueLine(span: Span, prefix: Prefix, outer: Origin): boolean {
    return startsWith(span, INDENT) && this.sink.isInsideValue(within(outer, prefix.stream).stream);
  }

  /** Looks for klog further into the line, and takes what stands before it as a prefix. */
  private unwrapNewPrefix(whole: Span, searchStart: number, origin: Origin): boolean {
    const searched = whole.bytes.slice(searchStart, Math.min(whole.end, searchStart + MAX_PREFIX_BYTES));
    const found = searched.search(KLOG_START);
    if (found <= 0) return false;
    const before = whole.bytes.slice(whole.start, searchStart + found);
    const brace = before.indexOf('{"', searchStart - whole.start);
    const quote = findOpenQuote(before);
    const length = brace >= 0 ? brace : quote >= 0 ? quote : before.length;
    const rest = from(whole, whole.start + length);

    if (brace < 0 && quote >= 0 && !/^$|[,;\t]$/.test(before.slice(0, quote))) {
      return quote === before.length - 1 && this.unwrapLogfmt(before, rest, origin);
    }
    if (brace < 0 && quote === 0) this.unwrapCsvField(bytesOf(rest).slice(1), origin);
    else if (rest.start <= searchStart) return false;
    else this.unwrapBehind(this.prefixes.learn(before.slice(0, length)), whole, rest.start, origin);
    return true;
  }

  private unwrapJson(span: Span, origin: Origin): boolean {
    if (!startsWith(span, JSON_START)) return false;
    const text = decode(bytesOf(span));
    const object = parseJsonObject(text.trimEnd().replace(/,$/, ''));
    if (!object) return false;

    const record = toKlogText(object);
    if (record) {
      this.emit(spanOf(encode(record.text)), origin, record.mayBeWarning ? 'json-unlevelled' : 'json');
      return true;
    }
    const envelope = openJsonEnvelope(object);
    if (!envelope) return false;
    hintAtYear(this.clock, envelope.time);
    const inner = within(origin, envelope.stream);
    const bytes = encode(envelope.text);
    // Some shippers drop every final line feed, so a new line of klog outranks a missing one.
    if (opensKlogText(spanOf(bytes))) this.finishPieces(inner.stream);
    this.addPiece(bytes, inner, envelope.isPartial);
    return true;
  }

  /** Supervisors such as k0s pass each line on as `msg="…"`. */
  private unwrapLogfmt(before: string, quoted: Span, origin: Origin): boolean {
    if (!/\b(?:msg|message|log|line)="$/.test(before)) return false;
    const rest = decode(bytesOf(quoted));
    const length = rest.replace(/\\./g, '__').indexOf('"', 1) + 1;
    const text = parseJsonObject(`{"text":${rest.slice(0, length)}}`)?.text;
    if (typeof text !== 'string') return false;
    hintAtYear(this.clock, before);
    const component = /\bcomponent=([\w.-]{1,12}[\w.-]{0,60})/.exec(rest.slice(length))?.[1] ?? '';
    this.unwrapInner(encode(text), within(origin, component));
    return true;
  }

  private unwrapCsvField(rest: string, origin: Origin): void {
    const field = readQuotedCsvField(rest);
    this.openFieldStream = field.isClosed ? undefined : origin.stream;
    this.unwrapInner(field.bytes, origin);
  }

  private addPiece(bytes: string, origin: Origin, isPartial: boolean): void {
    const earlier = this.unfinished.get(origin.stream);
    if (!earlier && !isPartial) return this.unwrapInner(bytes, origin);
    const first = earlier ?? { origin, bytes: '' };
    this.unfinished.set(origin.stream, {
      origin: { ...first.origin, endLine: origin.endLine },
      bytes: first.bytes.length < MAX_RECORD_BYTES ? first.bytes + bytes : first.bytes,
    });
    if (!isPartial || this.unfinished.size > MAX_UNFINISHED_LINES) this.finishPieces(origin.stream);
  }

  private finishPieces(stream: string): void {
    const pieces = this.unfinished.get(stream);
    this.unfinished.delete(stream);
    if (pieces) this.unwrapInner(pieces.bytes, pieces.origin);
  }

  private unwrapInner(bytes: string, outer: Origin): void {
    const origin = { ...outer, depth: outer.depth + 1 };
    for (const line of bytes.split(/\r?\n/)) {
      this.unwrap(line.includes(ESCAPE) ? withoutColours(spanOf(line)) : spanOf(line), origin);
    }
  }

  private emit(span: Span, { line, endLine, stream }: Origin, form: Content['form'] = 'text'): void {
    this.sink.acceptContent({ line, endLine, span, messageStart: findMessageStart(span), stream, form });
  }
}

function opensKlogText(span: Span): boolean {
  return findMessageStart(span) >= 0 || startsWith(span, TRACE_LINE);
}

function from(span: Span, start: number): Span {
  return start === span.start ? span : { bytes: span.bytes, start, end: span.end };
}

/** A CSV field without quotes holds no comma, so the next one begins another column. */
function untilComma(span: Span): Span {
  const bytes = bytesOf(span);
  return bytes.includes('"') ? span : spanOf(bytes.split(',', 1)[0] ?? '');
}

function within(origin: Origin, stream: string): Origin {
  return stream ? { ...origin, stream: origin.stream ? `${origin.stream} ${stream}` : stream } : origin;
}

function withoutColours(span: Span): Span {
  const bytes = bytesOf(span);
  return bytes.includes(ESCAPE) ? spanOf(bytes.replace(ANSI_SEQUENCE, '')) : span;
}
