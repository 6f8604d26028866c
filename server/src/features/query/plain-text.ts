// Any form of a log, written out again as ordinary klog text.
import { MAX_TRACE_DEPTH } from '../../facts/syntax/trace-items';
import { effectiveLevelOf } from '../../rules/matching/symptoms';
import type { LogRecord } from '../../scan/record';
import { printable } from '../../text/safe-text';

const HEADER_PARTS = /^(\S+)\s(\S+)\s+(\d+)\s+(\S+)\s?$/;
const TRACE_ROW = /^(Trace\[\d+\]: ) *(\[")?/;
const CUT_NOTE = '\n… (part of this record is not shown: it is longer than 1 MiB)';

/** Writes records one after another. Where the stream changes, a section line keeps the streams apart. */
export class PlainTextWriter {
  private stream: string | undefined;
  private section = '';

  private headerCount = 0;

  constructor(
    /** Without this, the first stream goes unnamed, as suits a log that has only one. */
    private readonly namesFirstStream: boolean,
    private readonly renames: ReadonlyMap<string, string> = new Map(),
  ) {}

  /** The section line that must come before a record, or ''. */
  headingFor({ kind, stream: named }: LogRecord): string {
    const stream = this.renames.get(named) ?? named;
    if (kind === 'section') this.stream = this.section = stream;
    if (kind === 'section' || kind === 'text' || kind === 'formatted') return '';
    this.headerCount += 1;
    if (stream === this.stream) return '';
    // Words before the first line alone, as in "Here is the log:", named no stream.
    const isFirst = this.stream === undefined || (this.headerCount === 2 && this.stream.endsWith(stream));
    const isUnnamedFirst =
      isFirst && (!this.namesFirstStream || (stream === '' && this.stream === undefined));
    const isInsideSection =
      this.stream === this.section && stream.startsWith(this.section) && this.section !== '';
    this.stream = stream;
    return isUnnamedFirst || isInsideSection ? '' : `==> ${stream || 'log'} <==\n`;
  }
}

export function plainTextOf(record: LogRecord): string {
  const isIndentLost = record.isFlattened && TRACE_ROW.test(record.message);
  const message = isIndentLost ? restoreIndentation(record.message) : (record.written ?? record.message);
  return `${printable(plainHeader(record) + message)}${record.isCut ? CUT_NOTE : ''}\n`;
}

function plainHeader(record: LogRecord): string {
  const { header, form } = record;
  const [, date, time, pid, source] = HEADER_PARTS.exec(header) ?? [];
  if (!date || !pid) return header;
  const shortDate =
    form === 'text' ? date : effectiveLevelOf(record).charAt(0).toUpperCase() + date.slice(-4);
  return `${shortDate} ${time} ${pid.padStart(7)} ${source} `;
}

function restoreIndentation(trace: string): string {
  let depth = 0;
  const indent = (row: string): string => {
    const [start = '', tag = '', nested = ''] = TRACE_ROW.exec(row) ?? [];
    const indented = tag + ' '.repeat(Math.min(depth, MAX_TRACE_DEPTH)) + nested + row.slice(start.length);
    const closers = /\)(\]+)$/.exec(row.slice(-200).trimEnd())?.[1]?.length ?? 0;
    depth = Math.max(0, depth + (nested ? 1 : 0) - closers);
    return indented.trimEnd();
  };
  return trace.split('\n').map(indent).join('\n');
}
