// Which messages a log has, and how often. Only a comparison needs them.
import { messageTemplateOf } from '../facts/message-template';
import type { RecordSink } from '../scan/assembler';
import { LEVELS, type Level } from '../scan/header';
import type { LogRecord } from '../scan/record';
import { Column, forEachValue, type PackedColumn } from '../store/column';
import type { RecordTable } from '../store/record-table';
import type { Place } from '../store/table';

/** One file's templates. Which of its records are copies is known only once the files are joined. */
export interface FileTemplates {
  readonly templates: readonly string[];
  /** For each record, its template's position counted from 1, or `LEFT_OUT`, or 0 if it has none. */
  readonly ids: PackedColumn;
}

export interface TemplateCount {
  readonly template: string;
  /** The worst that it was logged at, and its first record of that level. */
  readonly level: Level;
  readonly place: Place;
  readonly count: number;
}

export interface Templates {
  readonly counts: readonly TemplateCount[];
  /** Those whose message was past the limit for their file. */
  readonly omittedRecords: number;
}

const LEFT_OUT = -1;
const MIN_PER_FILE = 1000;
const MAX_PER_FILE = 10_000;
const MAX_PER_BUNDLE = 50_000;

/** A program's plain output has no fixed wording, and an object's state is no message. */
export function hasTemplate({ kind }: LogRecord): boolean {
  return kind === 'klog' || kind === 'formatted' || kind === 'crash';
}

/** It depends on the file's share of the bundle's bytes, and not on which files were read before it. */
export function templateLimitFor(share: number): number {
  return Math.min(MAX_PER_FILE, Math.max(MIN_PER_FILE, Math.ceil(share * MAX_PER_BUNDLE) || 0));
}

export class TemplateCollector {
  private readonly idsByTemplate = new Map<string, number>();
  private readonly ids = new Column();
  private length = 0;
  /** Counted apart, so that chatter never takes an error's place. */
  private readonly kept = { info: 0, problem: 0 };

  constructor(private readonly limit = MAX_PER_FILE) {}

  readonly add: RecordSink = (record) => {
    if (!hasTemplate(record)) return;
    const template = messageTemplateOf(record);
    this.ids.set(record.ordinal, this.idsByTemplate.get(template) ?? this.admit(template, record.level));
    this.length = record.ordinal + 1;
  };

  result(): FileTemplates {
    return { templates: [...this.idsByTemplate.keys()], ids: this.ids.pack(this.length) };
  }

  private admit(template: string, level: Level): number {
    if (this.kept[level === 'info' ? 'info' : 'problem']++ >= this.limit) return LEFT_OUT;
    return this.idsByTemplate.set(template, this.idsByTemplate.size + 1).size;
  }
}

/** `from` is the ordinal of a file's first record. For one document: `tallyTemplates(model.records, [collector.result()])`. */
export function tallyTemplates(
  records: RecordTable,
  files: readonly (FileTemplates & { readonly from?: number })[],
): Templates {
  const counts = new Map<string, { -readonly [Field in keyof TemplateCount]: TemplateCount[Field] }>();
  let omittedRecords = 0;
  for (const { templates, ids, from = 0 } of files) {
    forEachValue(ids, (id, index) => {
      const row = id === 0 ? undefined : records.at(from + index);
      if (!row || row.kind === 'copy') return;
      const template = id === LEFT_OUT ? undefined : templates[id - 1];
      if (template === undefined) return void (omittedRecords += 1);
      const { level, ordinal } = row;
      const known = counts.get(template);
      if (known && LEVELS.indexOf(level) <= LEVELS.indexOf(known.level)) known.count += 1;
      else
        counts.set(template, {
          template,
          level,
          place: records.placeAt(ordinal),
          count: (known?.count ?? 0) + 1,
        });
    });
  }
  return { counts: [...counts.values()], omittedRecords };
}
