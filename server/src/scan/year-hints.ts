// The places where a log names the year that its headers lack.
import type { Clock } from './clock';

const NUMERIC_DATE = /(?<!\d)((?:19|2\d)\d\d)[-/](\d\d)[-/]\d\d/;
const EPOCH = /(?<![\w.-])(1\d{9})(?:\d{3}){0,3}(?![\w-])/;
const TRACE_START = /\((?:\d\d-([A-Z][a-z]{2})-(\d{4}) |started: (\d{4})-(\d\d))/;
const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';

/** For a preamble, or the timestamp that a wrapper adds. */
export function hintAtYear(clock: Clock, text: string): void {
  if (clock.hasYear) return;
  const date = NUMERIC_DATE.exec(text);
  const epoch = date ? null : EPOCH.exec(text);
  if (date) clock.hintAtYear(Number(date[1]), Number(date[2]));
  if (epoch) {
    const time = new Date(Number(epoch[1]) * 1000);
    clock.hintAtYear(time.getUTCFullYear(), time.getUTCMonth() + 1);
  }
}

/** A trace's own date outranks a wrapper's, which may be the time of an export. Returns whether it has one. */
export function learnYearFromTrace(clock: Clock, firstLine: string): boolean {
  const [, monthName, year, oldFormYear, oldFormMonth] = TRACE_START.exec(firstLine) ?? [];
  if (monthName) clock.learnYear(Number(year), MONTHS.indexOf(monthName) / 3 + 1);
  else if (oldFormYear) clock.learnYear(Number(oldFormYear), Number(oldFormMonth));
  return (year ?? oldFormYear) !== undefined;
}
