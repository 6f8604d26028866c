import { LogInput } from '../io/log-input';
import type { LogSource } from '../io/log-source';
import type { LogModel } from '../model/log-model';
import { LogReader } from '../model/log-reader';
import { Progress } from './terminal';

/** Streams a source through the analyses. Input without a record is a `UserError`. */
export async function readLog(source: LogSource): Promise<{ model: LogModel; notices: string[] }> {
  const input = new LogInput(source.name);
  const reader = new LogReader();
  const progress = new Progress(source.size);
  try {
    for await (const utf8 of input.decode(source.chunks())) {
      reader.write(utf8);
      progress.update(input.bytesRead);
    }
  } finally {
    progress.clear();
  }
  const model = reader.finish();
  if (model.recordCount === 0) throw input.explainEmptiness();
  return { model, notices: input.notices };
}
