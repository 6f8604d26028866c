// A read-only view: the selected records as plain text, and the way back from each of its lines.
import type { Position } from 'vscode-languageserver';
import { logAt, type FileSpan } from '../../analysis/logs';
import type { Bundle } from '../../model/bundle';
import { pathOf, type LogModel } from '../../model/log-model';
import type { Watch } from '../../model/workers';
import type { Query, Spot } from '../../protocol';
import type { LogRecord } from '../../scan/record';
import { countWhile } from '../../store/table';
import { detach, printable } from '../../text/safe-text';
import { MAX_GRAMMAR_LENGTH, MAX_GRAMMAR_LINES, type LogDocument } from '../editor/log-document';
import { plainTextOf, PlainTextWriter } from './plain-text';
import type { Selection } from './query';
import type { TeamSettings } from './record-conditions';
import { locateAll } from '../editor/record-text';
import { selectRecords, type SelectedRecord } from './select-records';
import { withLabel, withoutLabel } from './source-labels';

/** A view stays small enough to keep its colours and folds. */
const MAX_LENGTH = MAX_GRAMMAR_LENGTH - 2 * 1024 * 1024;
const MAX_LINES = MAX_GRAMMAR_LINES - 1000;
const FIELDS = 5;

type Extent = Pick<LogRecord, 'ordinal' | 'line' | 'column' | 'endLine'>;

/** The merged view of a bundle. Its origins name their files. */
export async function viewOfBundle(
  bundle: Bundle,
  query: Query,
  watch?: Watch & TeamSettings,
): Promise<{ text: string; origins: Origins; isCut: boolean }> {
  const builder = new ViewBuilder(undefined, bundle.model);
  await selectRecords(bundle, query, (record) => builder.addSelected(record), watch);
  return { ...builder.build(), isCut: builder.isCut };
}

/** Takes one log's records through `add`, or without a selection those of `selectRecords` through `addSelected`. */
export class ViewBuilder {
  isComplete = false;
  isCut = false;
  private readonly parts: string[] = [];
  /** For each record: its first line in the view, then its line, column, last line and ordinal in the log. */
  private readonly origins: number[] = [];
  private readonly writer: PlainTextWriter;
  private length = 0;
  private lineCount = 0;

  constructor(
    private readonly selection: Selection | undefined,
    private readonly model: LogModel,
  ) {
    this.writer = new PlainTextWriter(
      new Set(model.runs.map(({ stream }) => stream)).size > 1,
      model.renames,
    );
  }

  add(record: LogRecord): void {
    const { selection } = this;
    this.isComplete ||= record.ordinal > (selection?.lastOrdinal ?? Infinity);
    if (this.isComplete || selection?.includes(record) === false) return;
    this.place(record, this.writer.headingFor(record), plainTextOf(record), 'the log');
  }

  /** Returns whether there is room for more. */
  addSelected({ row, text, label }: SelectedRecord): boolean {
    if (!this.isComplete) this.place(row, '', withLabel(text, label), printable(pathOf(this.model, row)));
    return !this.isComplete;
  }

  build(): { text: string; origins: Origins } {
    const text = this.parts.join('') || '-- No record meets all of the conditions.\n';
    const files = this.model.logs.map(({ from, to, path }) => ({ from, to, path }));
    return { text, origins: new Origins(Int32Array.from(this.origins), this.selection ? [] : files) };
  }

  private place(row: Extent, heading: string, text: string, logName: string): void {
    if (this.length + text.length > MAX_LENGTH || this.lineCount + countLines(text) > MAX_LINES) {
      this.isComplete = this.isCut = true;
      return this.append(
        `-- The view is full. It stops before line ${row.line + 1} of ${logName}: narrow it by time or phase to see the rest.\n`,
      );
    }
    this.append(heading);
    this.origins.push(this.lineCount, row.line, row.column, row.endLine, row.ordinal);
    this.append(text);
  }

  private append(text: string): void {
    this.parts.push(detach(text));
    this.length += text.length;
    this.lineCount += countLines(text);
  }
}

/** Plain data, which can cross to another thread. */
export interface PackedOrigins {
  readonly table: Int32Array;
  /** None for the view of one log. */
  readonly files: readonly Pick<FileSpan, 'from' | 'to' | 'path'>[];
}

export class Origins {
  constructor(
    private readonly table: Int32Array,
    private readonly files: PackedOrigins['files'] = [],
  ) {}

  pack(): PackedOrigins {
    return { table: this.table, files: this.files };
  }

  /** The view's line for the record that begins at a spot of the log, if the view holds it. */
  lineOf({ line, character, path }: Spot): number | undefined {
    const { table } = this;
    for (let row = 0; row < table.length; row += FIELDS)
      if (table[row + 1] === line && table[row + 2] === character && (this.pathAt(row) ?? path) === path)
        return table[row];
    return undefined;
  }

  /** With the log's own document at hand, a continuation line is found by its text. */
  of(viewLine: number, lineText = '', log?: LogDocument): Spot | undefined {
    const { table } = this;
    if (table.length === 0) return undefined;
    const begun = countWhile(table.length / FIELDS, (index) => (table[index * FIELDS] ?? 0) <= viewLine);
    const row = Math.max(0, begun - 1) * FIELDS;
    const path = this.pathAt(row);
    if (path === undefined) return this.positionOf(row, viewLine, lineText, log);
    return { ...this.positionOf(row, viewLine, withoutLabel(lineText), log), path };
  }

  private pathAt(row: number): string | undefined {
    return logAt(this.files, this.table[row + 4] ?? 0)?.path;
  }

  private positionOf(
    row: number,
    viewLine: number,
    lineText: string,
    log: LogDocument | undefined,
  ): Position {
    const [firstViewLine = 0, line = 0, character = 0, endLine = 0] = this.table.subarray(row, row + FIELDS);
    const offset = viewLine - firstViewLine;
    if (offset <= 0) return { line, character };

    const estimate = { line: Math.min(line + offset, endLine), character: line === endLine ? character : 0 };
    const record = log?.model.records.rowAt(line, character);
    if (!log || !record) return estimate;
    const tag = /^Trace\[\d+\]:/.exec(lineText)?.[0];
    if (tag) return locateAll(log, record, tag)[offset] ?? estimate;
    const matches = locateAll(log, record, lineText.trim().split(/["\\]/, 1)[0] ?? '');
    return matches.find((match) => match.line >= estimate.line) ?? estimate;
  }
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count += 1;
  return count;
}
