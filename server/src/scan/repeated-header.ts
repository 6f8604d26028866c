// Nearly every header has the date, minute and pid of the one before it. Comparing those four bytes
// at a time is several times faster than matching and reading the header again.
import { matchEnd, type Span } from './bytes';
import { findMessageStart, readHeader, type Header, type Level } from './header';

//   I0314 09:26:53.589793       1 dispatcher.go:210] text
//   0     6     12 15    21       30
const SECONDS = 12;
const SOURCE = 30;
const USUAL_LAYOUT = /.\d{4} [\d:]{8}\.\d{6} [ \d]{6}\d [^ ]/y;
const MAX_SOURCE_BYTES = 250;

const SPACE = 0x20;

export const SECOND_MICROS = 1e6;

/** What repeats of the last header that was read in full. */
export class RepeatedHeader {
  private month = 0;
  private day = 0;
  private minuteSeconds = 0;
  private pid = 0;
  // The bytes that repeat, as numbers.
  private dateWord = 0;
  private hourWord = 0;
  private minuteWord = 0;
  private pidWord = 0;
  private pidEndWord = 0;

  /** Takes on the header that opens a span, if there is one and it has the usual layout. */
  remember(span: Span, view: DataView): boolean {
    const { bytes, start } = span;
    if (findMessageStart(span) < 0 || matchEnd(USUAL_LAYOUT, bytes, start) < 0) return false;
    const { month, day, pid, timeOfDayMs } = readHeader(span);
    this.month = month;
    this.day = day;
    this.pid = pid;
    this.minuteSeconds = Math.floor(timeOfDayMs / 1000) - valueOf(view.getUint16(start + SECONDS) ^ 0x3030);
    this.dateWord = view.getInt32(start + 1, true);
    this.hourWord = view.getInt32(start + 5, true);
    this.minuteWord = view.getInt32(start + 8, true);
    this.pidWord = view.getInt32(start + 22, true);
    this.pidEndWord = view.getInt32(start + 26, true);
    return true;
  }

  /** The microseconds into the minute of the header at this offset, or -1 if it is no repeat. */
  microsAt(view: DataView, start: number, end: number): number {
    const isRepeat =
      end - start > SOURCE &&
      view.getInt32(start + 1, true) === this.dateWord &&
      view.getInt32(start + 5, true) === this.hourWord &&
      view.getInt32(start + 8, true) === this.minuteWord &&
      view.getInt32(start + 22, true) === this.pidWord &&
      view.getInt32(start + 26, true) === this.pidEndWord &&
      this.month > 0;
    if (!isRepeat) return -1;

    // Each word, less its expected punctuation and zeros, leaves only the values of its digits.
    const seconds = view.getInt32(start + SECONDS) ^ 0x30302e30; // "53.5"
    const middle = view.getInt32(start + SECONDS + 4) ^ 0x30303030; // "8979"
    const last = view.getUint16(start + SECONDS + 8) ^ 0x3020; // "3 "
    if ((exceeds(seconds, 0x05090009) | exceeds(middle, 0x09090909) | exceeds(last, 0x0900)) !== 0) return -1;
    const tenths = valueOf(seconds >> 16) * 10 + (seconds & 0xff);
    return tenths * 100_000 + valueOf(middle >> 16) * 1000 + valueOf(middle & 0xffff) * 10 + (last >> 8);
  }

  headerAt(level: Level, micros: number): Header {
    const { month, day, pid } = this;
    const seconds = this.minuteSeconds + Math.floor(micros / SECOND_MICROS);
    const timeOfDayMs = seconds * 1000 + (micros % SECOND_MICROS) / 1000;
    return { level, year: undefined, month, day, timeOfDayMs, pid };
  }
}

/** Where the message begins after a repeated header, or -1 if the header is not closed. */
export function messageStartAfter(bytes: string, view: DataView, start: number, end: number): number {
  const bracket = bytes.indexOf(']', start + SOURCE);
  const isClosed = bracket > start + SOURCE && bracket < end && bracket <= start + SOURCE + MAX_SOURCE_BYTES;
  if (!isClosed || view.getUint8(start + SOURCE) === SPACE) return -1;
  return bracket + 1 < end && view.getUint8(bracket + 1) === SPACE ? bracket + 2 : bracket + 1;
}

/** Not zero if any byte of the word is greater than the same byte of the limits. */
function exceeds(word: number, limits: number): number {
  return (word | (word + (0x7f7f7f7f - limits))) & 0x80808080;
}

/** 0x0102 becomes 12. */
function valueOf(twoDigits: number): number {
  return (twoDigits >> 8) * 10 + (twoDigits & 0xff);
}
