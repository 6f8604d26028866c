// Turns API objects and a CI job's tasks into records, so that whatever reads a log can cite and filter them too.
import type { RecordSink } from '../scan/assembler';
import type { Day } from '../scan/time/clocks';
import { Scanner } from '../scan/scanner';
import { countOf, formatCount } from '../text/phrases';
import { Collector, type Damage } from './collector';
import type { Context } from './context';
import { JobOutput } from './job/job-output';
import { Lines } from './lines';
import { LogLines } from './session/log-lines';
import { ObjectLines } from './session/object-lines';
import { RecordWriter, type StatementSink } from './statement';

/** Objects in any of the forms that tools print; a job's console. */
export type ObjectRole = 'objects' | 'job';

/** Any chunking gives the same records, and no text makes it throw. */
export interface ObjectReader {
  write(text: string): void;
  end(): void;
  readonly days: readonly Day[];
  /** What could not be read, in sentences. */
  readonly notices: readonly string[];
}

export function readerFor(role: ObjectRole, sink: RecordSink, ofFile: Context = {}): ObjectReader {
  const writer = new RecordWriter(sink, role === 'job' ? undefined : 0);
  const state: StatementSink = (statement) => writer.write(statement);
  const damage: Damage = { objects: [], lines: [] };
  const lines = new Lines(
    role === 'job'
      ? new JobOutput(state)
      : new ObjectLines((context) => new Collector(state, damage, context), ofFile),
  );
  return {
    write: (text) => lines.write(text),
    end: () => lines.end(),
    days: writer.days,
    get notices() {
      return [
        ...noticeOf(damage.objects, `${countOf(damage.objects.length, 'object')} could not be read`),
        ...noticeOf(
          damage.lines,
          `The rest of ${countOf(damage.lines.length, 'line')} of objects could not be read`,
        ),
      ];
    },
  };
}

/** Scans the logs that stand between a transcript's objects. */
export function scannerOfTranscript(sink: RecordSink): Omit<ObjectReader, 'notices'> {
  const scanner = new Scanner(sink);
  const lines = new Lines(new LogLines(scanner));
  return {
    write: (text) => lines.write(text),
    end: () => lines.end(),
    get days() {
      return scanner.days;
    },
  };
}

function noticeOf([first, second]: readonly number[], what: string): string[] {
  return first === undefined
    ? []
    : [`${what}, ${second === undefined ? '' : 'the first '}at line ${formatCount(first + 1)}.`];
}
