// The requests of protocol/. Handlers only dispatch.
import type { CancellationToken, Connection } from 'vscode-languageserver';
import { foldedTraceLines } from '../../features/editor/folding';
import { neighbour, timeAt } from '../../features/editor/navigation';
import { nameAt } from '../../features/query/story/name-at';
import type { Requests } from '../../protocol';
import type { Workspace } from '../workspace';
import { answerHistory } from './history-request';
import { PASSED_ON } from './log-requests';
import { asResponse } from './responses';

type Handler<Method extends keyof Requests> = (
  params: Requests[Method]['params'],
  token: CancellationToken,
) => Requests[Method]['result'] | Promise<Requests[Method]['result']>;

export function serveCustomRequests(connection: Connection, workspace: Workspace): void {
  function serve<Method extends keyof Requests>(method: Method, handler: Handler<Method>): void {
    connection.onRequest(method, (params: Requests[Method]['params'], token: CancellationToken) =>
      asResponse(token, () => handler(params, token)),
    );
  }
  const { views, setups } = workspace;

  for (const method of PASSED_ON) serve(method, (params, token) => workspace.ask(method, params, token));
  serve('kubeKlog/openFile', async ({ uri, isKnownLog }) => ({
    isCompressed: (await workspace.openFile(uri, isKnownLog)).isCompressed,
  }));
  serve('kubeKlog/closeFile', ({ uri }) => {
    workspace.closeFile(uri);
    return null;
  });
  serve('kubeKlog/openBundle', async ({ uri }) => {
    await workspace.openBundle(uri);
    return { files: workspace.bundles.find(uri)?.realFiles ?? [] };
  });
  serve('kubeKlog/closeBundle', async ({ uri }) => {
    await workspace.closeBundle(uri);
    return null;
  });
  serve('kubeKlog/checkConfig', async ({ uri, isOpen }) => {
    await setups.checkConfig(uri, isOpen);
    return null;
  });
  serve('kubeKlog/compare', async ({ uri, goodRuns }) => ({ chosen: await setups.compare(uri, goodRuns) }));
  serve('kubeKlog/view', async ({ uri, viewUri, query, unlessCurrent }, token) => {
    if (unlessCurrent && views.isCurrent(viewUri)) return null;
    return views.make(viewUri, uri, () => workspace.ask('makeView', { uri, query }, token));
  });
  serve('kubeKlog/history', (params, token) => answerHistory(workspace, params, token));
  serve('kubeKlog/nameAt', ({ text, character }) => nameAt(text, character) ?? null);
  serve('kubeKlog/positionInView', ({ viewUri, position }) => {
    const line = views.get(viewUri)?.origins.lineOf(position);
    return line === undefined ? null : { line, character: 0 };
  });
  serve('kubeKlog/traceLines', async ({ uri }) => {
    const document = await workspace.analysed(uri);
    return document ? foldedTraceLines(document) : [];
  });
  serve('kubeKlog/neighbour', async (params) => {
    const document = await workspace.analysed(params.uri);
    return document ? neighbour(document, params) : null;
  });
  serve('kubeKlog/timeAt', async ({ uri, position, inBundle }) => {
    if (inBundle) return (await workspace.bundleNotesAt(uri, position))?.timeMs ?? null;
    const document = await workspace.analysed(uri);
    return document ? timeAt(document, position) : null;
  });
}
