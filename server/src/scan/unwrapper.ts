// Takes off whatever was put around each line of klog: prefixes, envelopes, colours, or several of them.
import { bytesOf, decode, encode, spanOf, startsWith, type Span } from './bytes';
import type { Clock } from './clock';
import { UnwrappedContent, type Content } from './content';
import { findOpenQuote, openJsonEnvelope, readQuotedCsvField } from './envelope';
import { findMessageStart, HEADER_SOURCE } from './header';
import { parseJsonObject, toKlogText } from './json-record';
import type { Line, LineSink } from './line';
import type { LineCursor } from './line-cursor';
import { isTaggedPartial, NO_PREFIX, prefixEnd, Prefixes, startBehind, type Prefix } from './prefix';
import { Skimmer, type SkimmedSink } from './skimmer';
import { UnfinishedLines, type Origin } from './unfinished-lines';
import { hintAtYear } from './year-hints';

export interface ContentSink extends SkimmedSink {
  acceptContent(content: Content): void;
  /** While a line is arriving in pieces, the lines between them must wait for it. */
  expectEarlierLine(isExpected: boolean): void;
  /** Inside a `key=<` value, an indented header is only text. */
  isInsideValue(stream: string): boolean;
}

const MAX_PREFIX_BYTES = 1024;
const MAX_DEPTH = 4;
const ESCAPE = '\x1b';
const FIELD_SEPARATORS = ',;\t';

// eslint-disable-next-line no-control-regex -- these sequences begin with one
const ANSI_SEQUENCE = /\x1b\[[0-?]{0,32}[ -/]?[@-~]/g;
const KLOG_START = new RegExp(String.raw`${HEADER_SOURCE}|Trace\[\d+\]: |\{[\\"]?"ts[\\"]?":\d`);
const SUPERVISED_TEXT = new RegExp(`(?<=msg=")(?=.*" component=)|${KLOG_START.source}`);
const TRACE_LINE = /Trace\[\d+\]:/y;
// rsyslog writes a tab as #011.
const INDENT = /[ \t]|\xc2\xa0|#011/y;
const SYSLOG_TAB = /#011/y;
const JSON_START = /\{ ?"/y;

export class Unwrapper implements LineSink {
  private readonly prefixes = new Prefixes();
  private readonly skimmer: Skimmer;
  private lastPrefix = NO_PREFIX;
  /** Once a header has been found quoted in one of these ways, lines without a header are read so too. */
  private quoting: 'csv' | 'json' | 'logfmt' | undefined;
  private readonly unfinished = new UnfinishedLines();
  /** The stream of a CSV field that goes on in the next line. */
  private openFieldStream: string | undefined;

  constructor(
    private readonly sink: ContentSink,
    private readonly clock: Clock,
  ) {
    this.skimmer = new Skimmer(sink);
  }

  acceptLine(line: Line): void {
    if (!this.unfinished.isEmpty) this.finishOverdue(line.number);
    const hasEscapes = bytesOf(line).includes(ESCAPE);
    if (!hasEscapes && this.openFieldStream === undefined && this.acceptUsual(line)) return;
    const origin = { line, endLine: line.number, stream: this.openFieldStream ?? '', depth: 0 };
    if (this.openFieldStream !== undefined && findMessageStart(line) < 0) {
      this.unwrapCsvField(bytesOf(line), origin);
    } else {
      this.openFieldStream = undefined;
      this.unwrap(hasEscapes ? withoutColours(line) : line, origin);
    }
  }

  skim(cursor: LineCursor): void {
    const isBetweenLines = this.openFieldStream === undefined && this.unfinished.isEmpty;
    if (isBetweenLines && !this.lastPrefix.separator) this.skimmer.skim(cursor, this.lastPrefix);
  }

  end(): void {
    this.finishOverdue(Infinity);
  }

  /** Nearly every line stands behind the same prefix as the last one, or behind none. */
  private acceptUsual(line: Line): boolean {
    const { stream, hasPartialTag, separator } = this.lastPrefix;
    const start = startBehind(this.lastPrefix, line);
    if (start < 0 || separator || (hasPartialTag && !this.unfinished.isEmpty)) return false;
    const span = from(line, start);
    const messageStart = findMessageStart(span);
    if (messageStart < 0) return this.sink.continueLatest(span, line.number, stream);
    this.sink.acceptContent(new UnwrappedContent(line, line.number, span, messageStart, stream, 'text'));
    return true;
  }

  private unwrap(span: Span, origin: Origin): void {
    if (origin.depth > MAX_DEPTH) return this.emit(span, origin);
    if (opensKlogText(span)) return this.unwrapBehind(NO_PREFIX, span, span.start, origin);

    const valueStart = prefixEnd(this.lastPrefix, span);
    const continuesValue =
      valueStart >= 0 && this.isValueLine(from(span, valueStart), this.lastPrefix, origin);
    const prefix = continuesValue ? this.lastPrefix : this.prefixes.find(span);
    const start = Math.max(span.start, prefixEnd(prefix, span));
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
    } else if (
      span.bytes[start] === '"' &&
      (prefix.separator || (this.quoting === 'csv' && outer.depth === 0))
    ) {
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
    const found = searched.search(
      this.quoting === 'logfmt' && origin.depth === 0 ? SUPERVISED_TEXT : KLOG_START,
    );
    if (found <= 0) return false;
    const before = whole.bytes.slice(whole.start, searchStart + found);
    const unwrapFrom = (length: number): boolean => {
      const start = whole.start + length;
      if (start > searchStart)
        this.unwrapBehind(this.prefixes.learn(before.slice(0, length)), whole, start, origin);
      return start > searchStart;
    };

    const brace = before.indexOf('{"', searchStart - whole.start);
    if (brace >= 0) return unwrapFrom(brace);
    const quote = findOpenQuote(before);
    if (quote < 0) return unwrapFrom(before.length);
    if (quote === 0) {
      this.quoting = 'csv';
      this.unwrapCsvField(bytesOf(whole).slice(1), origin);
      return true;
    }
    if (FIELD_SEPARATORS.includes(before.charAt(quote - 1))) return unwrapFrom(quote);
    // Any other quoted header is only being talked about.
    return quote === before.length - 1 && this.unwrapLogfmt(before, from(whole, whole.start + quote), origin);
  }

  private unwrapJson(span: Span, origin: Origin): boolean {
    if (!startsWith(span, JSON_START)) return false;
    const text = decode(bytesOf(span));
    const object = parseJsonObject(text.slice(0, text.lastIndexOf('}') + 1));
    if (!object) return false;

    const record = toKlogText(object);
    if (record) {
      this.emit(spanOf(encode(record.text)), origin, record.mayBeWarning ? 'json-unlevelled' : 'json');
      return true;
    }
    const envelope = openJsonEnvelope(object, this.quoting === 'json' && origin.depth === 0);
    if (!envelope) return false;
    if (origin.depth === 0) this.quoting = 'json';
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
    this.quoting = 'logfmt';
    hintAtYear(this.clock, before);
    const component = /\bcomponent=([\w.-]{1,63})/.exec(rest.slice(length))?.[1] ?? '';
    this.unwrapInner(encode(text), within(origin, component));
    return true;
  }

  private unwrapCsvField(rest: string, origin: Origin): void {
    const field = readQuotedCsvField(rest);
    this.openFieldStream = field.isClosed ? undefined : origin.stream;
    this.unwrapInner(field.bytes, origin);
  }

  private addPiece(bytes: string, origin: Origin, isPartial: boolean): void {
    if (!isPartial && !this.unfinished.has(origin.stream)) return this.unwrapInner(bytes, origin);
    this.unfinished.add(bytes, origin);
    this.sink.expectEarlierLine(true);
    if (!isPartial) this.finishPieces(origin.stream);
  }

  private finishOverdue(lineNumber: number): void {
    for (const stream of this.unfinished.overdueAt(lineNumber)) this.finishPieces(stream);
  }

  private finishPieces(stream: string): void {
    const joined = this.unfinished.take(stream);
    if (joined) this.unwrapInner(joined.bytes, joined.origin);
    this.sink.expectEarlierLine(!this.unfinished.isEmpty);
  }

  private unwrapInner(bytes: string, outer: Origin): void {
    const origin = { ...outer, depth: outer.depth + 1 };
    for (const line of bytes.split(/\r?\n/)) {
      this.unwrap(line.includes(ESCAPE) ? withoutColours(spanOf(line)) : spanOf(line), origin);
    }
  }

  private emit(given: Span, { line, endLine, stream }: Origin, form: Content['form'] = 'text'): void {
    const span = startsWith(given, SYSLOG_TAB) ? spanOf(bytesOf(given).replaceAll('#011', '\t')) : given;
    this.sink.acceptContent(new UnwrappedContent(line, endLine, span, findMessageStart(span), stream, form));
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
  if (!stream) return origin;
  const { line, endLine, depth } = origin;
  return { line, endLine, stream: origin.stream ? `${origin.stream} ${stream}` : stream, depth };
}

function withoutColours(span: Span): Span {
  const bytes = bytesOf(span);
  return bytes.includes(ESCAPE) ? spanOf(bytes.replace(ANSI_SEQUENCE, '')) : span;
}
