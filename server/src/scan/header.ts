import { LevelLetter } from '../../kernel/contract';
import { matchEnd, type Span } from './bytes';

export type Level = 'info' | 'warning' | 'error' | 'fatal';

// Pastes collapse the padding, or turn it into no-break spaces.
const PADDING = String.raw`[ \t\xc2\xa0]{1,32}`;
const DATE = String.raw`(?:\d{4})?(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`[0-2]\d:[0-5]\d:[0-6]\d\.\d{3,9}`;
// Test loggers end the header after the time.
const WRITER = String.raw`(?:${PADDING}\d{1,20}${PADDING}[^ \]\r\n][^\]\r\n]{0,249})?`;

/** Matches a header in bytes or in decoded text. */
export const HEADER_SOURCE = String.raw`[IWEF]${DATE}(?: |\xc2?\xa0)${TIME}${WRITER}\]`;

const HEADER = new RegExp(`${HEADER_SOURCE} ?`, 'y');

/** Where the message begins, if the span opens with a header; otherwise -1. */
export function findMessageStart(span: Span): number {
  const mayBeHeader = span.end > span.start && levelOf(span.bytes.charCodeAt(span.start)) !== undefined;
  return mayBeHeader ? matchEnd(HEADER, span.bytes, span.start) : -1;
}

export interface Header {
  readonly level: Level;
  /** Only C++ glog and JSON records carry one. */
  readonly year: number | undefined;
  readonly month: number;
  readonly day: number;
  readonly timeOfDayMs: number;
  /** Zero where the header has none. */
  readonly pid: number;
}

const ZERO = 0x30;
const CLOSING_BRACKET = 0x5d;

/** Reads a header that `findMessageStart` has accepted. */
export function readHeader({ bytes, start }: Span): Header {
  const hasYear = isDigit(bytes.charCodeAt(start + 5));
  const date = start + (hasYear ? 5 : 1);
  let time = date + 5;
  if (!isDigit(bytes.charCodeAt(time))) time += 1;
  const seconds =
    twoDigits(bytes, time) * 3600 + twoDigits(bytes, time + 3) * 60 + twoDigits(bytes, time + 6);

  let offset = time + 9;
  let code = bytes.charCodeAt(offset);
  let fraction = 0;
  let scale = 1;
  for (; isDigit(code); code = bytes.charCodeAt(++offset)) {
    fraction = fraction * 10 + (code - ZERO);
    scale *= 10;
  }
  while (code !== CLOSING_BRACKET && !isDigit(code)) code = bytes.charCodeAt(++offset);
  let pid = 0;
  for (; isDigit(code); code = bytes.charCodeAt(++offset)) pid = pid * 10 + (code - ZERO);

  return {
    level: levelOf(bytes.charCodeAt(start)) ?? 'info',
    year: hasYear ? twoDigits(bytes, start + 1) * 100 + twoDigits(bytes, start + 3) : undefined,
    month: twoDigits(bytes, date),
    day: twoDigits(bytes, date + 2),
    timeOfDayMs: seconds * 1000 + fraction / (scale / 1000),
    pid,
  };
}

export function levelOf(letterCode: LevelLetter): Level | undefined {
  switch (letterCode) {
    case LevelLetter.Info:
      return 'info';
    case LevelLetter.Warning:
      return 'warning';
    case LevelLetter.Error:
      return 'error';
    case LevelLetter.Fatal:
      return 'fatal';
    default:
      return undefined;
  }
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= ZERO + 9;
}

function twoDigits(bytes: string, offset: number): number {
  return (bytes.charCodeAt(offset) - ZERO) * 10 + (bytes.charCodeAt(offset + 1) - ZERO);
}
