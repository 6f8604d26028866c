// A format is data: a pattern for the first line of a record, and samples that run as tests.
import type { Level } from '../header';
import { quote } from '../json-record';
import { readStamp } from '../time/stamp';
import { levelNamed, type Continues, type Entry } from './entry';

export interface Format {
  readonly name: string;
  /** Undefined unless the line begins a record of this format. */
  readonly read: (line: string, stream: string) => Entry | undefined;
  /** Other programs quote it inside their own records, so it does not end one. */
  readonly isQuoted?: boolean;
  readonly samples: readonly Sample[];
}

/** The lines of one record, and what is read from them. */
export interface Sample {
  readonly lines: readonly string[];
  readonly level: Level;
  /** `2025-03-14 09:26:53.589`, then the offset if it has one. */
  readonly time?: string;
  /** The message, then its innermost error. */
  readonly says: string;
}

interface LineFormat extends Omit<Format, 'read'> {
  /**
   * Matches the start of a line, and the message is the rest. Its groups may be `time`, `level`, `logger` and `source`.
   * It must be anchored, and linear on any text.
   */
  readonly prefix: RegExp;
  /** For a format that only its writer gives away: matches the stream that a wrapper names. */
  readonly writer?: RegExp;
  /** Its own names for levels, where they are not the usual ones or mean something else. */
  readonly levels?: Readonly<Record<string, Level>>;
  /** For a format without levels. The first that matches the message wins, and the default is `info`. */
  readonly wordings?: readonly (readonly [RegExp, Level])[];
  /** By default a stack. */
  readonly continues?: Continues;
  /** Matches a line that may be one more of the record before it, behind the same prefix. */
  readonly bare?: RegExp;
}

/** `2025-03-14 09:26:53`, with or without a `T`, a fraction and an offset. */
export const DATE_TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d)?`;
export const UPPER_CASE_LEVEL = 'TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|CRIT(?:ICAL)?|FATAL|PANIC';

export function lineFormat(format: LineFormat): Format {
  const { name, prefix, writer, levels, wordings, continues = 'stack', bare } = format;
  const read = (line: string, stream: string): Entry | undefined => {
    const match = writer && !writer.test(stream) ? null : prefix.exec(line);
    if (!match) return undefined;
    const { time, level: levelName, logger, source = '' } = match.groups ?? {};
    const text = line.slice(match[0].length);
    const level = levelName
      ? (levels?.[levelName] ?? levelNamed(levelName))
      : (wordings?.find(([wording]) => wording.test(text))?.[1] ?? 'info');
    if (!level) return undefined;
    const pairs = logger ? ` logger=${quote(logger)}` : '';
    return {
      form: name,
      level,
      stamp: readStamp(time),
      source,
      text,
      pairs,
      continues,
      isBare: bare?.test(line),
    };
  };
  return { name, read, isQuoted: format.isQuoted, samples: format.samples };
}
