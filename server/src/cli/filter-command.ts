import { plainTextOf, PlainTextWriter } from '../features/plain-text';
import { compileQuery, needsModel, type Selection } from '../features/query';
import { LogInput } from '../io/log-input';
import { openSource, rereadable, type LogSource } from '../io/log-source';
import type { Query } from '../protocol';
import type { EntrySink } from '../scan/assembler';
import type { Entry } from '../scan/entry';
import { Scanner } from '../scan/scanner';
import { readLog } from './read-log';
import { Progress, warn, write } from './terminal';

/** Text before the first record is held back, in case the input is not a log at all. */
const MAX_HELD_BACK = 16 * 1024 * 1024;

export async function filter(path: string, query: Query): Promise<void> {
  const opened = await openSource(path);
  if (!needsModel(query)) return printSelection(opened, compileQuery(query, undefined));
  // Phases and dates are known only once the whole log has been read.
  const source = await rereadable(opened);
  return printSelection(source, compileQuery(query, await readLog(source)));
}

class Printer implements EntrySink {
  hasRecord = false;
  hasMatch = false;
  isComplete = false;
  private pending = '';
  private readonly writer = new PlainTextWriter(false);

  constructor(private readonly selection: Selection) {}

  acceptEntry(entry: Entry): void {
    this.hasRecord ||= entry.kind === 'record';
    this.isComplete ||= entry.ordinal > this.selection.lastOrdinal;
    if (!this.selection.includes(entry)) return;
    this.hasMatch = true;
    this.pending += this.writer.headingFor(entry) + plainTextOf(entry);
  }

  async flush(progress: Progress): Promise<void> {
    if (!this.pending || (!this.hasRecord && this.pending.length < MAX_HELD_BACK)) return;
    if (process.stdout.isTTY) progress.clear();
    await write(this.pending);
    this.pending = '';
  }
}

async function printSelection(source: LogSource, selection: Selection): Promise<void> {
  const input = new LogInput(source.name);
  const printer = new Printer(selection);
  const scanner = new Scanner(printer);
  const progress = new Progress(source.size);
  try {
    for await (const utf8 of input.decode(source.chunks())) {
      scanner.write(utf8);
      await printer.flush(progress);
      if (printer.isComplete) break;
      progress.update(input.bytesRead);
    }
    if (!printer.isComplete) scanner.end();
  } finally {
    progress.clear();
  }
  if (!printer.hasRecord) throw input.explainEmptiness();
  await printer.flush(progress);
  input.notices.forEach(warn);
  if (!printer.hasMatch) warn('No record meets all of the conditions.');
}
