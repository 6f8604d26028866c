// Takes off whatever was put around each line of klog: prefixes, fields, colours, or several of them.
import { findOpenQuote, readQuotedCsvField, untilComma } from './csv';
import { readEntry } from '../formats';
import type { Entry } from '../formats/entry';
import { readJsonLine } from '../formats/json-lines';
import { levelFirst } from '../formats/level-first';
import { HEADER_PATTERN, readHeader, startsWithHeader, type Header } from '../header';
import { entryObjectsOf, holdsKlog, readJsonEntry } from './json-entry';
import { isJsonObject, parseJson, toKlogText, type JsonObject } from '../json-record';
import { originOf, within, type Line, type Origin } from '../line';
import { LinePieces, type PiecesState } from './line-pieces';
import { mend } from './mend';
import { Prefixes, type Prefix, type PrefixesState } from './prefixes';
import type { RecordForm } from '../record';
import { NO_IDENTITY, type Identity } from '../stream-name';

export interface UnwrappedSink {
  readonly openStreamCount: number;
  acceptLine(text: string, header: Header | undefined, origin: Origin, form: RecordForm): void;
  acceptEntry(text: string, entry: Entry, origin: Origin): void;
  /** While a line is arriving in pieces, the lines after its first must wait for it. */
  awaitLine(lineNumber: number | undefined): void;
  /** Inside a `key=<` value, an indented header is only text. */
  isInsideValue(origin: Origin): boolean;
}

/** Once a header has been found in a field, lines without a header are looked for there too. */
interface Fields {
  quoting: 'csv' | 'logfmt' | 'list' | undefined;
  jsonKey: string | undefined;
  /** Of a CSV field that goes on in the next line. */
  openField: Identity | undefined;
}

export interface UnwrapperState {
  readonly fields: Readonly<Fields>;
  readonly prefixes: PrefixesState;
  readonly pieces: PiecesState;
}

const MAX_PREFIX_LENGTH = 1024;
const MAX_DEPTH = 4;
const FIELD_SEPARATORS = ',;\t';

const KLOG_START = new RegExp(
  String.raw`${HEADER_PATTERN}|Trace\[\d+\]: |\{[\\"]?"ts[\\"]?":\d|\{"[^"]{1,40}": ?.*"sourceLocation"`,
);
const SUPERVISED_TEXT = new RegExp(`(?<=msg=")(?=.*" component=)|${KLOG_START.source}`);
const TRACE_ROW = /^Trace\[\d+\]:/;
const SYSLOG_TAB = '#011';
const INDENT = /^(?:[ \t]|#011)/;
const JSON_START = /^(?:\[ ?)?\{ ?"/;
const SOURCE_LABEL = /^\[(?:pod|node|file)\/\S{1,400}\] /;
const DATED = /^\d{4}[-/]/;
const JOURNAL_TAG = /(?:\[\d+\]| kernel): $/;
const LISTED_STRING = /^\s+("[^"\\]*(?:\\.[^"\\]*)*"),?\s*$/;

export class Unwrapper {
  private readonly fields: Fields;
  private readonly prefixes: Prefixes;
  private readonly pieces: LinePieces;

  constructor(
    private readonly sink: UnwrappedSink,
    saved?: UnwrapperState,
  ) {
    this.fields = { quoting: undefined, jsonKey: undefined, openField: undefined, ...saved?.fields };
    this.prefixes = new Prefixes(saved?.prefixes);
    this.pieces = new LinePieces(saved?.pieces);
  }

  save(): UnwrapperState {
    return { fields: { ...this.fields }, prefixes: this.prefixes.save(), pieces: this.pieces.save() };
  }

  /** `entry` is the pretty-printed object whose message the line holds. */
  acceptLine(line: Line, entry?: JsonObject): void {
    this.finishOverdue(line.number);
    const { openField } = this.fields;
    const origin = originOf(line, openField ?? NO_IDENTITY);
    this.fields.openField = undefined;
    if (entry) this.unwrapObject(entry, origin);
    else if (!openField || startsWithHeader(line.text)) this.unwrap(line.text, origin);
    else this.unwrapCsvField(line.text, origin);
  }

  end(): void {
    this.finishOverdue(Infinity);
  }

  private unwrap(given: string, givenOrigin: Origin): void {
    const text = mend(given);
    const origin = text === given ? givenOrigin : within(givenOrigin, NO_IDENTITY, '', NaN);
    const header = readHeader(text);
    if (header || TRACE_ROW.test(text) || origin.depth > MAX_DEPTH)
      return this.sink.acceptLine(text, header, origin, 'text');
    if (this.unwrapJson(text, origin)) return;
    const isKlog = (rest: string, identity: Identity): boolean => this.isKlog(rest, origin, identity);
    this.unwrapBehind(this.prefixes.find(text, isKlog), text, origin);
  }

  private isKlog(text: string, outer: Origin, identity: Identity): boolean {
    return startsKlog(text) || (INDENT.test(text) && this.sink.isInsideValue(within(outer, identity, '', 0)));
  }

  private unwrapBehind({ shape, length, identity }: Prefix, whole: string, outer: Origin): void {
    const text = whole.slice(length);
    const origin = within(outer, identity, whole.slice(0, length), length);
    const isPartial = !!shape?.hasPartialTag && whole.slice(length - 2, length).includes('P');
    const mayBeCsv = shape?.separator || (this.fields.quoting === 'csv' && outer.depth === 0);
    const header = readHeader(text);
    if (isPartial || (shape?.hasPartialTag && this.pieces.has(origin)))
      return this.addPiece(text, origin, isPartial);
    if (mayBeCsv && text.startsWith('"')) return this.unwrapCsvField(text.slice(1), origin);
    if (!header && this.unwrapListed(text, origin)) return;
    if (header || this.isKlog(text, outer, identity))
      return this.emit(shape?.separator === ',' ? untilComma(text) : text, header, origin);
    if (length > 0 && this.unwrapJson(text, origin)) return;
    if (this.unwrapNewPrefix(whole, length, outer)) return;
    if (length === 0 || !this.acceptOwnPrefix(whole, length, outer)) this.emit(text, undefined, origin);
  }

  /** A logger's own time and level can pass for a wrapper's time, or for a journal's host and unit. */
  private acceptOwnPrefix(whole: string, length: number, outer: Origin): boolean {
    const label = whole.startsWith('[') ? (SOURCE_LABEL.exec(whole)?.[0] ?? '') : '';
    const text = whole.slice(label.length);
    const entry = length > label.length && DATED.test(text) ? readEntry(text, '') : undefined;
    // A journal's date, with a space for its T, is a time with no level too.
    if (!entry || (entry.isBare && JOURNAL_TAG.test(whole.slice(0, length)))) return false;
    const prefix = whole.slice(label.length, length);
    // Behind a time, a level alone is more likely the start of the same logger's prefix.
    const inner = prefix.endsWith(': ') ? undefined : readEntry(whole.slice(length), '');
    if (inner && inner.form !== levelFirst.name) return false;
    const identity = label ? this.prefixes.learn(label).identity : NO_IDENTITY;
    this.sink.acceptEntry(text, entry, within(outer, identity, label, label.length));
    return true;
  }

  /** Looks for klog further into the line, and takes what stands before it as a prefix. */
  private unwrapNewPrefix(whole: string, searchStart: number, origin: Origin): boolean {
    const isSupervised = this.fields.quoting === 'logfmt' && origin.depth === 0;
    const searched = whole.slice(searchStart, searchStart + MAX_PREFIX_LENGTH);
    const found = searched.search(isSupervised ? SUPERVISED_TEXT : KLOG_START);
    if (found <= 0) return false;
    const before = whole.slice(0, searchStart + found);
    const unwrapFrom = (start: number): boolean => {
      if (start > searchStart) this.unwrapBehind(this.prefixes.learn(before.slice(0, start)), whole, origin);
      return start > searchStart;
    };

    const brace = before.indexOf('{"', searchStart);
    if (brace >= 0) return unwrapFrom(brace);
    const quote = findOpenQuote(before);
    if (quote < 0) return unwrapFrom(before.length);
    if (quote === 0) {
      this.fields.quoting = 'csv';
      this.unwrapCsvField(whole.slice(1), origin);
      return true;
    }
    if (FIELD_SEPARATORS.includes(before.charAt(quote - 1))) return unwrapFrom(quote);
    if (/^ +$/.test(before.slice(searchStart, quote).slice(-2)) && LISTED_STRING.test(whole.slice(quote - 1)))
      return unwrapFrom(before.slice(0, quote).trimEnd().length + 1);
    // Any other quoted header is only being talked about.
    return quote === before.length - 1 && this.unwrapLogfmt(before, whole.slice(quote), origin);
  }

  private unwrapJson(text: string, origin: Origin): boolean {
    if (!JSON_START.test(text)) return false;
    const value = parseJson(text.slice(0, text.lastIndexOf(text.startsWith('[') ? ']' : '}') + 1));
    if (isJsonObject(value)) {
      if (this.unwrapObject(value, origin)) return true;
      const entry = readJsonLine(value);
      if (entry) this.sink.acceptEntry(text, entry, origin);
      if (entry) return true;
    }
    return entryObjectsOf(value).filter((object) => this.unwrapObject(object, origin)).length > 0;
  }

  private unwrapObject(object: JsonObject, origin: Origin): boolean {
    const record = toKlogText(object);
    if (record) {
      this.sink.acceptLine(record.text, readHeader(record.text), origin, record.form);
      return true;
    }
    const entry = readJsonEntry(object, origin.depth === 0 ? this.fields.jsonKey : undefined);
    if (!entry) return false;
    if (origin.depth === 0) this.fields.jsonKey = entry.key;
    const inner = within(origin, entry, entry.time, NaN);
    // Some shippers drop every final line feed, so a new line of klog outranks a missing one.
    if (this.pieces.has(inner) && startsKlog(entry.text)) this.finishPieces(inner);
    this.addPiece(entry.text, inner, entry.isPartial);
    return true;
  }

  /** A string in a pretty-printed JSON list, such as Ansible's `stdout_lines`. */
  private unwrapListed(text: string, origin: Origin): boolean {
    const { fields } = this;
    const quoted = LISTED_STRING.exec(text)?.[1];
    const line = quoted && parseJson(quoted);
    const isListed = typeof line === 'string' && (fields.quoting === 'list' || holdsKlog(mend(line)));
    if (isListed) this.unwrapField(line, origin);
    if (isListed || (fields.quoting === 'list' && origin.depth === 0))
      fields.quoting = isListed ? 'list' : undefined;
    return isListed;
  }

  /** Supervisors such as k0s pass each line on as `msg="…"`. */
  private unwrapLogfmt(before: string, quoted: string, origin: Origin): boolean {
    if (!/\b(?:msg|message|log|line)="$/.test(before)) return false;
    const length = quoted.replace(/\\./g, '__').indexOf('"', 1) + 1;
    const text = parseJson(quoted.slice(0, length));
    if (typeof text !== 'string') return false;
    this.fields.quoting = 'logfmt';
    const stream = /\bcomponent=([\w.-]{1,63})/.exec(quoted.slice(length))?.[1] ?? '';
    this.unwrapField(text, within(origin, { stream, channel: '' }, before, NaN));
    return true;
  }

  private unwrapCsvField(rest: string, origin: Origin): void {
    const field = readQuotedCsvField(rest);
    this.fields.openField = field.isClosed ? undefined : origin;
    this.unwrapField(field.text, origin);
  }

  private unwrapField(text: string, { line, endLine, stream, channel, wrapper, depth }: Origin): void {
    const origin = { line, endLine, offset: NaN, stream, channel, wrapper, depth: depth + 1 };
    for (const inner of text.split(/\r?\n/)) this.unwrap(inner, origin);
  }

  private addPiece(text: string, origin: Origin, isPartial: boolean): void {
    if (!isPartial && !this.pieces.has(origin)) return this.unwrapField(text, origin);
    this.pieces.add(text, origin);
    this.sink.awaitLine(this.pieces.earliest?.origin.line.number);
    if (!isPartial) this.finishPieces(origin);
  }

  private finishOverdue(lineNumber: number): void {
    for (let overdue; (overdue = this.pieces.overdueAt(lineNumber, this.sink.openStreamCount));)
      this.finishPieces(overdue.origin);
  }

  private finishPieces(origin: Origin): void {
    const joined = this.pieces.take(origin);
    if (joined) this.unwrapField(joined.text, joined.origin);
    this.sink.awaitLine(this.pieces.earliest?.origin.line.number);
  }

  private emit(text: string, header: Header | undefined, origin: Origin): void {
    const untabbed = !header && text.startsWith(SYSLOG_TAB) ? text.replaceAll(SYSLOG_TAB, '\t') : text;
    this.sink.acceptLine(untabbed, header, origin, 'text');
  }
}

function startsKlog(text: string): boolean {
  return startsWithHeader(text) || TRACE_ROW.test(text);
}
