// The requests of protocol.ts. Handlers only dispatch.
import { LSPErrorCodes, ResponseError, type CancellationToken, type Connection } from 'vscode-languageserver';
import { foldedTraceLines } from '../../features/editor/folding';
import { onLine } from '../../features/editor/log-document';
import { neighbour, timeAt } from '../../features/editor/navigation';
import { overview } from '../../features/overview/overview';
import { compileQuery } from '../../features/query/query';
import { renderReport } from '../../features/report/report';
import { nameAt } from '../../features/query/story/name-at';
import type { Requests } from '../../protocol';
import { messageOf } from '../../user-error';
import { BundleLog } from '../bundles/bundle-log';
import { entryText } from '../bundles/entry-text';
import { unlessCanceled } from '../connection/lifecycle';
import { buildView, countRecords } from './record-requests';
import { nameOf } from '../uris';
import type { Workspace } from '../workspace';

type Handler<Method extends keyof Requests> = (
  params: Requests[Method]['params'],
  token: CancellationToken,
) => Requests[Method]['result'] | Promise<Requests[Method]['result']>;

export function serveCustomRequests(connection: Connection, workspace: Workspace): void {
  function serve<Method extends keyof Requests>(method: Method, handler: Handler<Method>): void {
    connection.onRequest(method, async (params: Requests[Method]['params'], token: CancellationToken) => {
      try {
        return await unlessCanceled(token, Promise.resolve(handler(params, token)));
      } catch (error) {
        if (error instanceof ResponseError) return error;
        return new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
      }
    });
  }

  serve('kubeKlog/openFile', async ({ uri }) => ({
    isCompressed: (await workspace.openFile(uri)).isCompressed,
  }));
  serve('kubeKlog/closeFile', ({ uri }) => {
    workspace.closeFile(uri);
    return null;
  });
  serve('kubeKlog/openBundle', async ({ uri }) => ({ files: (await workspace.openBundle(uri)).realFiles }));
  serve('kubeKlog/closeBundle', ({ uri }) => {
    workspace.closeBundle(uri);
    return null;
  });
  serve('kubeKlog/locate', async ({ uri, spot: { path, line, character } }) => {
    const found = (await workspace.filesOf(uri)).locate(path, onLine(line, character, character));
    return { uri: found.uri, position: found.range.start };
  });
  serve('kubeKlog/entry', async ({ uri, path, firstLine }) =>
    entryText((await workspace.filesOf(uri)).fileAt(path), firstLine),
  );
  serve('kubeKlog/checkConfig', async ({ uri, isOpen }) => {
    await workspace.setups.checkConfig(uri, isOpen);
    return null;
  });
  serve('kubeKlog/compare', async ({ uri, goodRuns }) => ({
    chosen: await workspace.setups.compare(uri, goodRuns),
  }));
  serve('kubeKlog/overview', async ({ uri }) => {
    const { names = [], baseline } = (await workspace.setups.goodRunsOf(uri)) ?? {};
    const model = await workspace.modelOf(uri);
    const failure = typeof baseline === 'string' ? baseline : undefined;
    return {
      ...overview(model, workspace.diagnosedIn(uri), workspace.logAt(uri) instanceof BundleLog),
      goodRuns: baseline ? { names, failure } : undefined,
    };
  });
  serve('kubeKlog/markdownReport', async ({ uri, redact }) =>
    renderReport(await workspace.modelOf(uri), { format: 'markdown', name: nameOf(uri), redact }),
  );
  serve('kubeKlog/checkQuery', async ({ uri, query }) => {
    const model = await workspace.modelOf(uri);
    try {
      compileQuery(query, model);
      return null;
    } catch (error) {
      return messageOf(error);
    }
  });
  serve('kubeKlog/view', (params, token) => buildView(workspace, params, token));
  serve('kubeKlog/count', (params, token) => countRecords(workspace, params, token));
  serve('kubeKlog/nameAt', ({ text, character }) => nameAt(text, character) ?? null);
  serve('kubeKlog/positionInView', ({ viewUri, position }) => {
    const line = workspace.views.get(viewUri)?.origins.lineOf(position);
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
    const document = await workspace.analysed(uri);
    return document ? timeAt(inBundle ? document : { ...document, bundle: undefined }, position) : null;
  });
}
