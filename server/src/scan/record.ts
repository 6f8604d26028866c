import type { Day } from './time/clocks';
import type { Level } from './header';

/**
 * A `klog` record has a header. A crash is a panic, a goroutine dump or an `Error:` without one.
 * A `formatted` record is in another known format, such as zap's. An `object` is what an API object or a CI job
 * states. A section line names the log that follows it. Everything else is text.
 */
export type RecordKind = 'klog' | 'crash' | 'formatted' | 'object' | 'section' | 'text';

/**
 * For klog: `text`, `json`, or `json-unlevelled` for a JSON record that may have been either an info or a warning.
 * Text in the form `json` is a line of a list of API objects. For another logger, the name of its format.
 */
export type RecordForm = string;

/** A record with its wrappers off. It never changes, so it is safe to keep. */
export interface LogRecord {
  readonly kind: RecordKind;
  /** Its position among the log's records. Like lines and UTF-16 columns, it counts from zero. */
  readonly ordinal: number;
  readonly line: number;
  /** Where its header begins. */
  readonly column: number;
  /** Where its share of its first line ends. */
  readonly endColumn: number;
  readonly endLine: number;
  /** The pod or process that a wrapper or a section line names, or ''. */
  readonly stream: string;
  /** Without a header it takes the day and time of the record before it, if there is one. */
  readonly day: Day | undefined;
  readonly timeOfDayMs: number;
  readonly level: Level;
  readonly pid: number;
  /** `dispatcher.go:210`, or '' where no header names one. */
  readonly source: string;
  readonly header: string;
  /** Everything after the header, with its continuation lines. */
  readonly message: string;
  /** A formatted record's own text. Its `message` says the same in the words of a structured klog record. */
  readonly written: string | undefined;
  readonly form: RecordForm;
  /** It shares its line with other records, in a log that has lost its line breaks. */
  readonly isFlattened: boolean;
  /** It was too long to read whole. */
  readonly isCut: boolean;
}

/** Section lines and a dump's lists of objects are nothing that was logged. */
export function isScaffolding({ kind, form, message }: LogRecord): boolean {
  return (
    kind === 'section' || (kind === 'text' && (form === 'json' || message.startsWith('==== END logs for ')))
  );
}
