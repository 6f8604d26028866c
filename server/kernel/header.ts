// The header as klog itself writes it. `scan/header.ts` reads every other layout.
import {
  byteAt,
  CLOSING_BRACKET,
  digitAt,
  findByte,
  isDigit,
  isSame,
  liesBetween,
  SPACE,
  storeAscii,
  twoDigitsAt,
} from './bytes';
import { Field, LevelLetter } from './contract';
import { get, set } from './fields';

//                         I0314 09:26:53.589793       1 dispatcher.go:210] text
const LOWEST = storeAscii('E0000 00:00:00.000000       0 ', memory.data(32));
const HIGHEST = storeAscii('W1939 29:59:59.999999 9999999 ', memory.data(32));
const MONTH = 1;
const DAY = 3;
const HOUR = 6;
const MINUTE = 9;
const SECOND = 12;
const FRACTION = 14;
const PID = 22;
export const SOURCE = 30;
const MAX_SOURCE_BYTES = 250;

export function isInfoLetter(byte: LevelLetter): bool {
  return byte === LevelLetter.Info;
}

export function isLevelLetter(byte: LevelLetter): bool {
  return (
    byte === LevelLetter.Info ||
    byte === LevelLetter.Warning ||
    byte === LevelLetter.Error ||
    byte === LevelLetter.Fatal
  );
}

/** Where the message begins, or 0 if the text has no header of this layout. */
export function findMessageStart(start: i32, end: i32): i32 {
  const source = start + SOURCE;
  if (!liesBetween(start, LOWEST, HIGHEST, SOURCE) || byteAt(source) === SPACE) return 0;
  const bracket = findByte(CLOSING_BRACKET, source, end);
  if (bracket === end || bracket === source || bracket > source + MAX_SOURCE_BYTES) return 0;
  return byteAt(bracket + 1) === SPACE ? bracket + 2 : bracket + 1;
}

/** Sets the fields of a header that has the layout. Returns whether its date and its pid are valid. */
export function readHeader(start: i32): bool {
  const month = twoDigitsAt(start + MONTH);
  const day = twoDigitsAt(start + DAY);
  const pid = pidAt(start + PID, start + SOURCE - 1);
  const minuteOfDay = twoDigitsAt(start + HOUR) * 60 + twoDigitsAt(start + MINUTE);
  set(Field.LevelLetter, byteAt(start));
  set(Field.Month, month);
  set(Field.Day, day);
  set(Field.SecondOfDay, minuteOfDay * 60 + twoDigitsAt(start + SECOND));
  set(Field.Micros, microsOf(start));
  set(Field.Pid, pid);
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 && pid >= 0;
}

/** Whether a header has the writer and the second of the one that was read last, and is no earlier. */
export function isLaterInSameSecond(start: i32): bool {
  const last = get(Field.TextStart);
  return (
    isSame(start + MONTH, last + MONTH, FRACTION - MONTH) &&
    isSame(start + PID, last + PID, SOURCE - PID) &&
    microsOf(start) >= get(Field.Micros)
  );
}

export function microsOf(start: i32): i32 {
  const digits = start + FRACTION + 1;
  return twoDigitsAt(digits) * 10_000 + twoDigitsAt(digits + 2) * 100 + twoDigitsAt(digits + 4);
}

/** -1 unless it is padding and then digits. */
function pidAt(address: i32, end: i32): i32 {
  while (byteAt(address) === SPACE) address += 1;
  let pid = 0;
  for (; isDigit(byteAt(address)); address += 1) pid = pid * 10 + digitAt(address);
  return address === end ? pid : -1;
}
