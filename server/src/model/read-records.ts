// One file of a bundle to its records, whatever it holds.
import type { Context } from '../objects/context';
import { readerFor, scannerOfTranscript } from '../objects/reader';
import type { RecordSink } from '../scan/assembler';
import type { Day } from '../scan/time/clocks';

import { Scanner } from '../scan/scanner';
import type { BundleFile } from '../sources/bundle-file';
import type { Bytes } from '../sources/reading/byte-streams';
import { MAX_OBJECTS_BYTES, TOO_MANY_OBJECTS } from '../sources/limits';
import { LogDecoder } from '../sources/reading/log-decoder';
import { bytesOf } from '../sources/reading/log-source';
import type { Loss } from '../sources/loss';
import type { Watch } from './workers';

export interface FileReading {
  readonly days: readonly Day[];
  readonly losses: readonly Loss[];
  readonly decoder: LogDecoder;
}

/** `bytes` lets a caller hold the reading back. */
export async function readRecords(
  file: BundleFile,
  sink: RecordSink,
  { signal, onBytes }: Watch = {},
  bytes: Bytes = bytesOf(file),
): Promise<FileReading> {
  const { path, role } = file;
  const name = path === '-' ? 'Standard input' : path;
  const decoder = new LogDecoder(name);
  const objects = role === 'log' ? undefined : readerFor(role, sink, contextOf(file));
  const reader = objects ?? (file.isTranscript ? scannerOfTranscript(sink) : new Scanner(sink));
  let [reported, isTooLarge] = [0, false];
  await decoder.decode(bytes, (text) => {
    reader.write(text);
    if (decoder.bytesRead > reported) onBytes?.(decoder.bytesRead - reported);
    reported = decoder.bytesRead;
    isTooLarge = role === 'objects' && decoder.textBytes > MAX_OBJECTS_BYTES;
    return !signal?.aborted && !isTooLarge;
  });
  signal?.throwIfAborted();
  reader.end();
  const limits = isTooLarge ? [`It is ${TOO_MANY_OBJECTS}, and only that much was read.`] : [];
  const own = [...limits, ...(objects?.notices ?? [])].map((notice) => ({
    path,
    message: `${name}: ${notice}`,
  }));
  return { days: reader.days, losses: [...decoder.losses, ...own], decoder };
}

function contextOf({ resource, provenance: { namespace, node } }: BundleFile): Context {
  return { namespace, node, ...(resource && { resources: [resource], isWhole: true }) };
}
