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
  type Position,
  type ServerCapabilities,
  type SymbolInformation,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { codeLenses, inlayHints } from '../../features/editor/annotations';
import { codeActions } from '../../features/editor/code-actions';
import { foldingRanges } from '../../features/editor/folding';
import { hover } from '../../features/editor/hover';
import type { BundledDocument } from '../../features/in-bundle';
import { onLine, type LogDocument } from '../../features/editor/log-document';
import { references, serviceDefinition } from '../../features/editor/navigation';
import { outline } from '../../features/editor/outline';
import { semanticTokens, TOKEN_LEGEND } from '../../features/editor/semantic-tokens';
import { memoise } from '../../model/memoise';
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
    feature: (document: BundledDocument, params: Params) => Result,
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
  connection.onHover(
    withDocument((document, { position }) => hoverFor(workspace.client, hover(document, position))),
  );
  connection.onFoldingRanges(withDocument(memoise(folds)));
  connection.onDocumentSymbol(withDocument(memoise(symbols)));
  connection.onCodeLens(withDocument(memoise(codeLenses)));
  connection.onCodeAction(
    withDocument(({ model, bundle }, { context }) =>
      actionsFor(workspace.client, codeActions(model, context.diagnostics, bundle)),
    ),
  );
  connection.onReferences(
    withDocument((document, { position }) =>
      references(document, position).map((range) => ({ uri: document.uri, range })),
    ),
  );
  connection.onDefinition(({ textDocument, position }, token) =>
    unlessCanceled(token, definition(workspace, textDocument.uri, position)),
  );
  languages.inlayHint.on(withDocument((document, { range }) => inlayHints(document, range)));
  languages.semanticTokens.on(withDocument((document) => semanticTokens(document)));
  languages.semanticTokens.onRange(withDocument((document, { range }) => semanticTokens(document, range)));
}

/** A webhook's URL leads to its Service. Anywhere else in a view, the line leads back to the log. */
async function definition(workspace: Workspace, uri: string, position: Position): Promise<Location | null> {
  const document = await workspace.analysed(uri);
  if (!document) return null;
  const service = serviceDefinition(document, position);
  if (service) return { uri, range: service };

  const view = workspace.views.get(uri);
  if (!view || view.isOfCompressedLog) return null;
  const lineText = document.text.read(onLine(position.line, 0, 200), 200);
  const origin = view.origins.of(position.line, lineText, await workspace.analysed(view.logUri));
  if (!origin) return null;
  const range = onLine(origin.line, origin.character, origin.character);
  return origin.path === undefined
    ? { uri: view.logUri, range }
    : (await workspace.filesOf(view.logUri)).locate(origin.path, range);
}
