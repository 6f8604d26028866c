// The requests that read a log or a bundle again, for the records that a query keeps.
import type { CancellationToken } from 'vscode-languageserver';
import { compileQuery, isNarrowing, type Selection } from '../../features/query/query';
import { readSelection } from '../../features/query/select-records';
import { ViewBuilder, viewOfBundle, type PackedOrigins } from '../../features/query/view';
import { Tally } from '../../features/statistics/tally';
import type { Bundle } from '../../model/bundle';
import type { LogModel } from '../../model/log-model';
import type { Query, Requests, Statistics } from '../../protocol';
import type { RecordSink } from '../../scan/assembler';
import { BundleLog } from '../bundles/bundle-log';
import { scanAgain, type SingleLog } from '../logs/tracked-log';
import type { AnyLog, Library } from './library';

export interface MadeView {
  readonly text: string;
  readonly origins: PackedOrigins;
  readonly isExcerpt: boolean;
}

export async function makeView(
  library: Library,
  { uri, query }: { uri: string; query: Query },
  token: CancellationToken,
): Promise<MadeView> {
  const signal = signalOf(token);
  const { log, model } = await currentOf(library, uri);
  const { text, origins, isCut } =
    log instanceof BundleLog
      ? await viewOfBundle(await bundleOf(log, model), query, { signal })
      : await viewOfLog(log, model, compileQuery(query, model), signal);
  return { text, origins: origins.pack(), isExcerpt: model.isExcerpt || isCut || isNarrowing(query) };
}

export async function countRecords(
  library: Library,
  { uri, by, query, order }: Requests['kubeKlog/count']['params'],
  token: CancellationToken,
): Promise<Statistics> {
  const signal = signalOf(token);
  const { log, model } = await currentOf(library, uri);
  const [selection, tally] = [compileQuery(query, model), new Tally(by, model, undefined, order)];
  if (log instanceof BundleLog)
    await readSelection(await bundleOf(log, model), selection, (record) => tally.add(record), { signal });
  else
    await readLog(log, selection, (record) => void (selection.includes(record) && tally.add(record)), signal);
  return tally.result();
}

/** The records that are read again must be those of the model. */
async function currentOf(library: Library, uri: string): Promise<{ log: AnyLog; model: LogModel }> {
  await library.logAt(uri).lookForChanges?.();
  return { model: await library.modelOf(uri), log: library.logAt(uri) };
}

async function viewOfLog(
  log: SingleLog,
  model: LogModel,
  selection: Selection,
  signal: AbortSignal,
): ReturnType<typeof viewOfBundle> {
  const builder = new ViewBuilder(selection, model);
  await readLog(
    log,
    selection,
    (record) => builder.add(record),
    signal,
    () => !builder.isComplete,
  );
  return { ...builder.build(), isCut: builder.isCut };
}

/** The sink gets every record, once the selection has had its first pass. */
async function readLog(
  log: SingleLog,
  { firstPass }: Selection,
  sink: RecordSink,
  signal: AbortSignal,
  wantsMore = () => true,
): Promise<void> {
  if (firstPass) await scanAgain(log, firstPass, () => !signal.aborted);
  await scanAgain(log, sink, () => wantsMore() && !signal.aborted);
  signal.throwIfAborted();
}

async function bundleOf(log: BundleLog, model: LogModel): Promise<Bundle> {
  return { ...(await log.whenRead()).bundle, model };
}

function signalOf(token: CancellationToken): AbortSignal {
  const stopper = new AbortController();
  token.onCancellationRequested(() => stopper.abort());
  return stopper.signal;
}
