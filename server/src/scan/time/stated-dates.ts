// The places where a log names the year that its headers lack.
import { MONTHS } from './stamp';

const NUMERIC_DATE = /(?<!\d)((?:19|2\d)\d\d)[-/](\d\d)[-/]\d\d/;
const EPOCH = /(?<![\w.-])(1\d{9})(?:\d{3}){0,3}(?![\w-])/;
const TRACE_START = /\((?:\d\d-([A-Z][a-z]{2})-(\d{4}) |started: (\d{4})-(\d\d))/;

/** The year of a record of this month, from the timestamp in its wrapper or in a preamble. */
export function yearBeside(text: string, month: number): number | undefined {
  const date = NUMERIC_DATE.exec(text);
  if (date) return yearOf(month, Number(date[1]), Number(date[2]));
  const time = new Date(Number(EPOCH.exec(text)?.[1]) * 1000);
  return yearOf(month, time.getUTCFullYear(), time.getUTCMonth() + 1);
}

/** The year of a trace's record, from the date on which the trace began. */
export function yearOfTrace(firstLine: string, month: number): number | undefined {
  const [, monthName, year, oldFormYear, oldFormMonth] = TRACE_START.exec(firstLine) ?? [];
  return monthName
    ? yearOf(month, Number(year), MONTHS.indexOf(monthName) + 1)
    : yearOf(month, Number(oldFormYear), Number(oldFormMonth));
}

/** A date from another season says nothing about a record. */
function yearOf(month: number, statedYear: number, statedMonth: number): number | undefined {
  const monthsAhead = month - statedMonth;
  if (Math.abs(monthsAhead) <= 1) return statedYear;
  return Math.abs(monthsAhead) === 11 ? statedYear - Math.sign(monthsAhead) : undefined;
}
