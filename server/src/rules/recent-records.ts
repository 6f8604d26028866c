import type { Entry } from '../scan/entry';
import { detach } from '../words/log-text';

const MAX_RECORDS = 8192;
const MAX_BYTES = 2048;

/** Remembers what a function of a record's level, source and message gave for recent records. */
export class RecentRecords<Result> {
  private readonly bySignature = new Map<string, { level: Entry['level']; result: Result }>();

  constructor(private readonly compute: (record: Entry) => Result) {}

  recall(record: Entry): Result {
    const { signature, level } = record;
    if (signature.length > MAX_BYTES) return this.compute(record);
    const known = this.bySignature.get(signature);
    if (known?.level === level) return known.result;
    if (this.bySignature.size >= MAX_RECORDS) this.bySignature.clear();
    const result = this.compute(record);
    this.bySignature.set(detach(signature), { level, result });
    return result;
  }
}
