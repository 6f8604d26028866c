// Standard LSP requests. Handlers only dispatch.
import {
  CodeActionKind,
  TextDocumentSyncKind,
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type DocumentSymbol,
  type FoldingRange,
  type Location,
  type DefinitionParams,
  type ServerCapabilities,
  type SymbolInformation,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { codeLenses, inlayHints } from '../../features/editor/annotations';
import { codeActions } from '../../features/editor/code-actions';
import { foldingRanges } from '../../features/editor/folding';
import { hover } from '../../features/editor/hover';
import { onLine, type LogDocument } from '../../features/editor/log-document';
import { references, serviceDefinition } from '../../features/editor/navigation';
import { outline } from '../../features/editor/outline';
import { semanticTokens, TOKEN_LEGEND } from '../../features/editor/semantic-tokens';
import { memoise } from '../../store/memoise';
import type { InitializationOptions } from '../../protocol';
import { actionsFor, hoverFor, symbolsFor } from '../connection/client-support';
import { unlessCanceled } from '../connection/lifecycle';
import type { Workspace } from '../workspace';

export function capabilitiesFor(
  client: ClientCapabilities,
  options: InitializationOptions | undefined,
): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    hoverProvider: true,
    foldingRangeProvider: true,
    documentSymbolProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    inlayHintProvider: true,
    codeLensProvider: {},
    codeActionProvider: client.textDocument?.codeAction?.codeActionLiteralSupport
      ? { codeActionKinds: [CodeActionKind.QuickFix] }
      : true,
    semanticTokensProvider: { legend: TOKEN_LEGEND, range: true, full: !options?.rangeTokensOnly },
  };
}

export function serveLanguageFeatures(connection: Connection, workspace: Workspace): void {
  function withDocument<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    feature: (document: LogDocument, params: Params) => Result,
  ): (params: Params, token: CancellationToken) => Promise<Result | null> {
    return async (params, token) => {
      const document = await unlessCanceled(token, workspace.analysed(params.textDocument.uri));
      return document ? feature(document, params) : null;
    };
  }

  const { languages } = connection;
  const folds = (document: LogDocument): FoldingRange[] =>
    foldingRanges(document, workspace.client.textDocument?.foldingRange?.rangeLimit);
  const symbols = (document: LogDocument): DocumentSymbol[] | SymbolInformation[] =>
    symbolsFor(workspace.client, document.uri, outline(document));
  connection.onHover(async (params, token) => {
    const { textDocument, position } = params;
    const notes = await unlessCanceled(token, workspace.bundleNotesAt(textDocument.uri, position));
    return withDocument((document) => hoverFor(workspace.client, hover(document, position, notes)))(
      params,
      token,
    );
  });
  connection.onFoldingRanges(withDocument(memoise(folds)));
  connection.onDocumentSymbol(withDocument(memoise(symbols)));
  connection.onCodeLens(withDocument(memoise(codeLenses)));
  connection.onCodeAction(async (params, token) => {
    const { textDocument, context } = params;
    const asked = context.diagnostics.map(({ range }) =>
      workspace.bundleNotesAt(textDocument.uri, range.start),
    );
    const notes = await unlessCanceled(token, Promise.all(asked));
    const actions = ({ model }: LogDocument): ReturnType<typeof actionsFor> =>
      actionsFor(workspace.client, codeActions(model, context.diagnostics, notes));
    return withDocument(actions)(params, token);
  });
  connection.onReferences(
    withDocument((document, { position }) =>
      references(document, position).map((range) => ({ uri: document.uri, range })),
    ),
  );
  connection.onDefinition((params, token) => unlessCanceled(token, definition(workspace, params, token)));
  languages.inlayHint.on(withDocument((document, { range }) => inlayHints(document, range)));
  languages.semanticTokens.on(withDocument((document) => semanticTokens(document)));
  languages.semanticTokens.onRange(withDocument((document, { range }) => semanticTokens(document, range)));
}

/** A webhook's URL leads to its Service. Anywhere else in a view, the line leads back to the log. */
async function definition(
  workspace: Workspace,
  { textDocument: { uri }, position }: DefinitionParams,
  token: CancellationToken,
): Promise<Location | null> {
  const document = await workspace.analysed(uri);
  if (!document) return null;
  const service = serviceDefinition(document, position);
  if (service) return { uri, range: service };

  const view = workspace.views.get(uri);
  if (!view) return null;
  const lineText = document.text.read(onLine(position.line, 0, 200), 200);
  const origin = view.origins.of(position.line, lineText, await workspace.analysed(view.logUri));
  return origin ? workspace.ask('pointAt', { uri: view.logUri, spot: origin }, token) : null;
}
