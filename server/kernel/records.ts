// Reads the usual lines of a chunk. Whatever it is unsure of, it leaves to the scanner.
import { isTrace, isValueLine } from './blocks';
import { byteAt } from './bytes';
import { Field, LineKind, NO_WORDING } from './contract';
import { get, set } from './fields';
import {
  findMessageStart,
  INFO,
  isLaterInSameSecond,
  isLevelLetter,
  microsOf,
  readHeader,
  SOURCE,
} from './header';
import { findUsualEnd, standOn } from './line';
import { hasHint, hasNotableOpening, startOfWords } from './notable';
import { startBehindPrefix } from './prefix';
import { identify } from './wordings';

export function readLine(lineStart: i32, followsRecord: bool): LineKind {
  const start = startBehindPrefix(lineStart);
  if (start < 0) return LineKind.OtherPrefix;
  const mayBeRecord = isLevelLetter(byteAt(start));
  const end = mayBeRecord || isTrace(start) || isValueLine(start) ? findUsualEnd(lineStart) : -1;
  if (end < start) return LineKind.Unusual;
  if (!mayBeRecord) {
    standOn(lineStart, start, end);
    return LineKind.Continuation;
  }

  const messageStart = findMessageStart(start, end);
  if (messageStart === 0) return LineKind.Unusual;
  const isNotable = byteAt(start) !== INFO || hasNotableOpening(messageStart);
  const isQuiet = followsRecord && !isNotable && !isTrace(messageStart) && isLaterInSameSecond(start);
  if (!readHeader(start)) return LineKind.Unusual;
  standOnRecord(lineStart, start, messageStart, end);
  set(Field.WordingId, isNotable ? identify(byteAt(start), start + SOURCE, end) : NO_WORDING);
  return isQuiet ? LineKind.QuietRecord : LineKind.Record;
}

/** Moves from a quiet record to the last of those that follow it. Returns how many it has left behind. */
export function skipQuietRecords(heedsHint: bool): i32 {
  if (heedsHint && hasHint(get(Field.MessageStart), get(Field.End))) return 0;
  let skipped = 0;
  while (moveToQuietRecord(get(Field.NextLineStart), heedsHint)) skipped += 1;
  return skipped;
}

function moveToQuietRecord(lineStart: i32, heedsHint: bool): bool {
  const start = startBehindPrefix(lineStart);
  if (start < 0 || byteAt(start) !== INFO || !isLaterInSameSecond(start)) return false;
  const end = findUsualEnd(lineStart);
  const messageStart = end < start ? 0 : findMessageStart(start, end);
  if (messageStart === 0 || isTrace(messageStart) || hasNotableOpening(messageStart)) return false;
  if (heedsHint && hasHint(messageStart, end)) return false;
  standOnRecord(lineStart, start, messageStart, end);
  set(Field.Micros, microsOf(start));
  return true;
}

function standOnRecord(lineStart: i32, start: i32, messageStart: i32, end: i32): void {
  standOn(lineStart, start, end);
  set(Field.MessageStart, messageStart);
  set(Field.Opening, load<i32>(startOfWords(messageStart)));
}
