// A log that lost its line breaks, as happens in chat tools, form fields and unquoted shell variables.
import { characterStart, MAX_RECORD_BYTES, utf16Width } from './bytes';
import { HEADER_SOURCE } from './header';
import type { LineSink } from './line';

const JUDGED_BYTES = 64 * 1024;
const MIN_FURTHER_HEADERS = 3;
/** More than any header's length, so that a chunk's end never hides part of one. */
const LOOKAHEAD_BYTES = 512;

const NEXT_RECORD = new RegExp(String.raw` (?:${HEADER_SOURCE}|\{"ts":\d)`, 'g');
const FIRST_HEADER = new RegExp(HEADER_SOURCE);
const QUOTING = /\\.|"|=< | > /g;
const CRASH = / (?<!Observed a )(?:panic|fatal error): /;

export function isFlattened(line: string): boolean {
  const judged = line.slice(0, JUDGED_BYTES);
  const quoting = new QuoteTracker();
  let furtherHeaders = 0;
  NEXT_RECORD.lastIndex = 0;
  for (let match; (match = NEXT_RECORD.exec(judged));) {
    if (!quoting.isQuotedAt(judged, match.index + 1)) furtherHeaders += 1;
    if (furtherHeaders >= MIN_FURTHER_HEADERS) return true;
  }
  return false;
}

/** Follows `"…"` strings and `key=< … >` values from the start of a text onwards. */
class QuoteTracker {
  private offset = 0;
  private isInString = false;
  private isInValue = false;

  isQuotedAt(text: string, offset: number): boolean {
    for (const token of text.slice(this.offset, offset).match(QUOTING) ?? []) {
      if (token === '"') this.isInString = !this.isInString && !this.isInValue;
      else if (!this.isInString && !token.startsWith('\\')) this.isInValue = token === '=< ';
    }
    this.offset = offset;
    return this.isInString || this.isInValue;
  }
}

/** Cuts one flattened line into a piece per record, holding no more than one record. */
export class FlattenedLine {
  /** The current piece, and whatever has arrived after it. */
  private bytes = '';
  private column = 0;
  private searchedTo = 0;
  private quoting = new QuoteTracker();
  private isPieceEmitted = false;

  constructor(
    private readonly sink: LineSink,
    private readonly number: number,
  ) {}

  write(bytes: string): void {
    this.bytes += bytes;
    this.cutPieces(LOOKAHEAD_BYTES);
    if (this.searchedTo > MAX_RECORD_BYTES) this.dropOverlongPiece();
  }

  end(): void {
    this.cutPieces(0);
    this.emitPiece(this.bytes.length);
  }

  private cutPieces(lookaheadBytes: number): void {
    for (;;) {
      const limit = this.bytes.length - lookaheadBytes;
      NEXT_RECORD.lastIndex = this.searchedTo;
      const match = NEXT_RECORD.exec(this.bytes);
      if (!match || match.index >= limit) {
        this.searchedTo = Math.max(this.searchedTo, limit);
        return;
      }
      this.searchedTo = match.index + 1;
      if (this.isQuotation(match)) continue;
      this.emitPiece(match.index);
      this.advance(match.index + 1);
      this.quoting = new QuoteTracker();
      this.isPieceEmitted = false;
    }
  }

  /** A quoted header is older than the record that quotes it, so one stray quote cannot swallow the rest. */
  private isQuotation(match: RegExpExecArray): boolean {
    if (this.isPieceEmitted || match.index > MAX_RECORD_BYTES) return false;
    const own = FIRST_HEADER.exec(this.bytes.slice(0, Math.min(match.index, LOOKAHEAD_BYTES)));
    const isOlder = own !== null && match[0].slice(2, 22) < own[0].slice(1, 21);
    return isOlder && this.quoting.isQuotedAt(this.bytes, match.index + 1);
  }

  private dropOverlongPiece(): void {
    this.emitPiece(this.searchedTo);
    this.isPieceEmitted = true;
    this.advance(characterStart(this.bytes, this.searchedTo));
  }

  private advance(length: number): void {
    this.column += utf16Width(this.bytes.slice(0, length));
    this.bytes = this.bytes.slice(length);
    this.searchedTo = 0;
  }

  private emitPiece(length: number): void {
    if (this.isPieceEmitted) return;
    const piece = this.bytes.slice(0, Math.min(length, MAX_RECORD_BYTES));
    const stack = piece.indexOf(' goroutine ');
    const crash = stack < 0 ? -1 : piece.slice(0, stack).search(CRASH);
    if (crash < 0 || new QuoteTracker().isQuotedAt(piece, crash)) {
      this.emit(piece, this.column);
    } else {
      this.emit(piece.slice(0, crash), this.column);
      this.emit(piece.slice(crash + 1), this.column + utf16Width(piece.slice(0, crash + 1)));
    }
  }

  private emit(bytes: string, column: number): void {
    const { number } = this;
    this.sink.acceptLine({
      bytes,
      start: 0,
      end: bytes.length,
      number,
      column,
      isFlattened: true,
    });
  }
}
