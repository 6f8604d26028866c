// Nearly every header has the date, minute and pid of the one before it. Comparing those four bytes
// at a time is several times faster than matching and reading the header again.
import { matchEnd, type Span } from './bytes';
import { levelOf, type Header, type Level } from './header';

//   I0314 09:26:53.589793       1 dispatcher.go:210] text
//   0     6     12 15    21       30
const SECONDS = 12;
const SOURCE = 30;
const USUAL_LAYOUT = /.\d{4} [\d:]{8}\.\d{6} [ \d]{6}\d [^ ]/y;
const MAX_SOURCE_BYTES = 250;

const SPACE = 0x20;

/** The last header that was read in full, and what changes in one that repeats it. */
export class RepeatedHeader implements Header {
  level: Level = 'info';
  readonly year = undefined;
  month = 0;
  day = 0;
  /** The digits of its seconds and microseconds, one in each half of a byte, so that later is greater. */
  private digits = 0;
  pid = 0;
  private minuteSeconds = 0;
  // The bytes that repeat, as numbers. A date is never zero.
  private dateWord = 0;
  private hourWord = 0;
  private minuteWord = 0;
  private pidWord = 0;
  private pidEndWord = 0;

  get timeOfDayMs(): number {
    let micros = 0;
    for (let shift = 28; shift >= 0; shift -= 4) micros = micros * 10 + ((this.digits >> shift) & 0xf);
    return (this.minuteSeconds + Math.floor(micros / 1e6)) * 1000 + (micros % 1e6) / 1000;
  }

  /** Orders headers within their minute. */
  get moment(): number {
    return this.digits;
  }

  isInSecondOf(moment: number): boolean {
    return this.digits >> 24 === moment >> 24;
  }

  remember({ bytes, start }: Span, view: DataView, header: Header): void {
    if (matchEnd(USUAL_LAYOUT, bytes, start) < 0) return;
    ({ month: this.month, day: this.day, pid: this.pid } = header);
    this.minuteSeconds =
      Math.floor(header.timeOfDayMs / 1000) - Number(bytes.slice(start + SECONDS, start + SECONDS + 2));
    this.dateWord = view.getInt32(start + 1);
    this.hourWord = view.getInt32(start + 5);
    this.minuteWord = view.getInt32(start + 8);
    this.pidWord = view.getInt32(start + 22);
    this.pidEndWord = view.getInt32(start + 26);
  }

  /** Takes on the header at this offset and returns where its message begins, or -1 if it is no repeat. */
  read(bytes: string, view: DataView, start: number, end: number): number {
    const isRepeat =
      end - start > SOURCE &&
      view.getInt32(start + 1) === this.dateWord &&
      view.getInt32(start + 5) === this.hourWord &&
      view.getInt32(start + 8) === this.minuteWord &&
      view.getInt32(start + 22) === this.pidWord &&
      view.getInt32(start + 26) === this.pidEndWord &&
      this.month > 0;
    const level = isRepeat ? levelOf(view.getUint8(start)) : undefined;
    if (!level) return -1;

    // Each word, less its expected punctuation and zeros, leaves only the values of its digits.
    const seconds = view.getInt32(start + SECONDS) ^ 0x30302e30; // "53.5"
    const middle = view.getInt32(start + SECONDS + 4) ^ 0x30303030; // "8979"
    const last = view.getUint16(start + SECONDS + 8) ^ 0x3020; // "3 "
    if ((exceeds(seconds, 0x05090009) | exceeds(middle, 0x09090909) | exceeds(last, 0x0900)) !== 0) return -1;
    this.level = level;
    this.digits =
      ((packed(seconds) & 0xff00) << 16) | ((seconds & 0xf) << 20) | (packed(middle) << 4) | (last >> 8);

    const bracket = bytes.indexOf(']', start + SOURCE);
    const isClosed =
      bracket > start + SOURCE && bracket < end && bracket <= start + SOURCE + MAX_SOURCE_BYTES;
    if (!isClosed || view.getUint8(start + SOURCE) === SPACE) return -1;
    return bracket + 1 < end && view.getUint8(bracket + 1) === SPACE ? bracket + 2 : bracket + 1;
  }
}

/** Not zero if any byte of the word is greater than the same byte of the limits. */
function exceeds(word: number, limits: number): number {
  return (word | (word + (0x7f7f7f7f - limits))) & 0x80808080;
}

/** 0x01020304 becomes 0x1234. */
function packed(word: number): number {
  const pairs = word | (word >> 4);
  return ((pairs >> 8) & 0xff00) | (pairs & 0xff);
}
