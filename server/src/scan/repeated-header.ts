// Nearly every header has the date, minute and pid of the one before it. Comparing those four bytes
// at a time is several times faster than matching and reading the header again.
import { matchEnd, type Span } from './bytes';
import { levelOf, type Header, type Level } from './header';

//   I0314 09:26:53.589793       1 dispatcher.go:210] text
//   0     6     12 15    21       30
const SECONDS = 12;
const FRACTION = 15;
const SOURCE = 30;
const USUAL_LAYOUT = /.\d{4} [\d:]{8}\.\d{6} [ \d]{6}\d [^ ]/y;
const MAX_SOURCE_BYTES = 250;

const SPACE = 0x20;
const DOT = 0x2e;
const ZERO = 0x30;
const CLOSING_BRACKET = 0x5d;

/** The last header that was read in full, and what changes in one that repeats it. */
export class RepeatedHeader implements Header {
  level: Level = 'info';
  readonly year = undefined;
  month = 0;
  day = 0;
  timeOfDayMs = 0;
  pid = 0;
  private minuteSeconds = 0;
  // The bytes that repeat, as numbers. A date is never zero.
  private dateWord = 0;
  private hourWord = 0;
  private minuteWord = 0;
  private pidWord = 0;
  private pidEndWord = 0;

  remember({ bytes, start }: Span, view: DataView, header: Header): void {
    if (matchEnd(USUAL_LAYOUT, bytes, start) < 0) return;
    ({ month: this.month, day: this.day, pid: this.pid } = header);
    this.minuteSeconds = Math.floor(header.timeOfDayMs / 1000) - digitsAt(view, start + SECONDS, 2);
    this.dateWord = view.getInt32(start + 1);
    this.hourWord = view.getInt32(start + 5);
    this.minuteWord = view.getInt32(start + 8);
    this.pidWord = view.getInt32(start + 22);
    this.pidEndWord = view.getInt32(start + 26);
  }

  /** Takes on the header at this offset and returns where its message begins, or -1 if it is no repeat. */
  read(view: DataView, start: number, end: number): number {
    const isRepeat =
      end - start > SOURCE &&
      view.getInt32(start + 1) === this.dateWord &&
      view.getInt32(start + 5) === this.hourWord &&
      view.getInt32(start + 8) === this.minuteWord &&
      view.getInt32(start + 22) === this.pidWord &&
      view.getInt32(start + 26) === this.pidEndWord &&
      view.getUint8(start + FRACTION - 1) === DOT &&
      view.getUint8(start + 21) === SPACE &&
      this.month > 0;
    if (!isRepeat) return -1;
    const level = levelOf(view.getUint8(start));
    const seconds = digitsAt(view, start + SECONDS, 2);
    const micros = digitsAt(view, start + FRACTION, 6);
    if (!level || seconds < 0 || seconds > 59 || micros < 0) return -1;
    this.level = level;
    this.timeOfDayMs = (this.minuteSeconds + seconds) * 1000 + micros / 1000;
    return skipSource(view, start + SOURCE, end);
  }
}

/** -1 unless all of them are digits. */
function digitsAt(view: DataView, offset: number, count: number): number {
  let value = 0;
  for (let index = offset; index < offset + count; index += 1) {
    const digit = view.getUint8(index) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

function skipSource(view: DataView, start: number, end: number): number {
  const limit = Math.min(end, start + MAX_SOURCE_BYTES);
  for (let offset = start; offset < limit; offset += 1) {
    const code = view.getUint8(offset);
    if (code <= SPACE) return -1;
    if (code !== CLOSING_BRACKET) continue;
    if (offset === start) return -1;
    return offset + 1 < end && view.getUint8(offset + 1) === SPACE ? offset + 2 : offset + 1;
  }
  return -1;
}
