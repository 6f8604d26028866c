// The requests that read a log or a bundle again, for the records that a query keeps.
import type { CancellationToken } from 'vscode-languageserver';
import { compileQuery, isNarrowing, type Selection } from '../../features/query/query';
import { readSelection } from '../../features/query/select-records';
import { Tally } from '../../features/statistics/tally';
import { ViewBuilder, viewOfBundle } from '../../features/query/view';
import type { Bundle } from '../../model/bundle';
import type { LogModel } from '../../model/log-model';
import type { Query, Requests, Statistics } from '../../protocol';
import type { RecordSink } from '../../scan/assembler';
import { BundleLog } from '../bundles/bundle-log';
import { scanAgain, type SingleLog } from '../logs/tracked-log';
import type { Workspace } from '../workspace';

export async function buildView(
  workspace: Workspace,
  { uri, viewUri, query }: Requests['kubeKlog/view']['params'],
  token: CancellationToken,
): Promise<string> {
  const model = await workspace.modelOf(uri);
  const [log, signal] = [workspace.logAt(uri), signalOf(token)];
  const { text, origins, isCut } =
    log instanceof BundleLog
      ? await viewOfBundle(await bundleOf(log, model), query, { signal })
      : await viewOfLog(log, model, query, signal);
  workspace.views.remember(viewUri, {
    logUri: uri,
    origins,
    isOfCompressedLog: log.isCompressed,
    isExcerpt: model.isExcerpt || isCut || isNarrowing(query),
  });
  return text;
}

export async function countRecords(
  workspace: Workspace,
  { uri, by, query }: Requests['kubeKlog/count']['params'],
  token: CancellationToken,
): Promise<Statistics> {
  const model = await workspace.modelOf(uri);
  const [log, signal] = [workspace.logAt(uri), signalOf(token)];
  const [selection, tally] = [compileQuery(query, model), new Tally(by, model)];
  if (log instanceof BundleLog)
    await readSelection(await bundleOf(log, model), selection, (record) => tally.add(record), { signal });
  else
    await readLog(log, selection, (record) => void (selection.includes(record) && tally.add(record)), signal);
  return tally.result();
}

async function viewOfLog(
  log: SingleLog,
  model: LogModel,
  query: Query,
  signal: AbortSignal,
): ReturnType<typeof viewOfBundle> {
  const selection = compileQuery(query, model);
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
  return { ...(await log.reading).bundle, model };
}

function signalOf(token: CancellationToken): AbortSignal {
  const stopper = new AbortController();
  token.onCancellationRequested(() => stopper.abort());
  return stopper.signal;
}
