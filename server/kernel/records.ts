// Reads the usual lines of a chunk. Whatever it is unsure of, it leaves to the scanner.
import { isTrace, isValueLine } from './blocks';
import { byteAt } from './bytes';
import { Field, LineKind, NO_WORDING } from './contract';
import { get, set } from './fields';
import {
  findMessageStart,
  isInfoLetter,
  isLaterInSameSecond,
  isLevelLetter,
  microsOf,
  readHeader,
  SOURCE,
} from './header';
import { findUsualEnd, standOn } from './line';
import { hasKeyword, hasNotableOpening, startOfWords } from './notable';
import { startBehindPrefix } from './prefix';
import { identify } from './wordings';

/** Sets the fields for a usual line. `followsRecord` promises that they hold a record on the line before it. */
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
  const isAnalysed = !isInfoLetter(byteAt(start)) || hasNotableOpening(messageStart);
  const mayBeQuiet = followsRecord && !isAnalysed && !isTrace(messageStart) && isLaterInSameSecond(start);
  if (!readHeader(start)) return LineKind.Unusual;
  standOnRecord(lineStart, start, messageStart, end);
  set(Field.WordingId, isAnalysed ? identify(byteAt(start), start + SOURCE, end) : NO_WORDING);
  return mayBeQuiet ? LineKind.MaybeQuietRecord : LineKind.Record;
}

/**
 * Moves from a `MaybeQuietRecord` to the last quiet record that follows it, unless it has a keyword to heed.
 * Returns how many records it has left behind.
 */
export function skipQuietRecords(heedsKeyword: bool): i32 {
  if (heedsKeyword && hasKeyword(get(Field.MessageStart), get(Field.End))) return 0;
  let skipped = 0;
  while (moveToQuietRecord(get(Field.NextLineStart), heedsKeyword)) skipped += 1;
  return skipped;
}

function moveToQuietRecord(lineStart: i32, heedsKeyword: bool): bool {
  const start = startBehindPrefix(lineStart);
  if (start < 0 || !isInfoLetter(byteAt(start)) || !isLaterInSameSecond(start)) return false;
  const end = findUsualEnd(lineStart);
  const messageStart = end < start ? 0 : findMessageStart(start, end);
  if (messageStart === 0 || isTrace(messageStart) || hasNotableOpening(messageStart)) return false;
  if (heedsKeyword && hasKeyword(messageStart, end)) return false;
  standOnRecord(lineStart, start, messageStart, end);
  set(Field.Micros, microsOf(start));
  return true;
}

function standOnRecord(lineStart: i32, start: i32, messageStart: i32, end: i32): void {
  standOn(lineStart, start, end);
  set(Field.MessageStart, messageStart);
  set(Field.Opening, load<i32>(startOfWords(messageStart)));
}
