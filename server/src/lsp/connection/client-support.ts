// Features answer in the protocol's richest form. This takes back what a client has not said that it understands.
import {
  MarkupKind,
  SymbolKind,
  type ClientCapabilities,
  type CodeAction,
  type Command,
  type Diagnostic,
  type DocumentSymbol,
  type Hover,
  type SymbolInformation,
} from 'vscode-languageserver';
import { toPlainText } from '../../features/markdown';

export function symbolsFor(
  { textDocument }: ClientCapabilities,
  uri: string,
  symbols: readonly DocumentSymbol[],
): DocumentSymbol[] | SymbolInformation[] {
  const support = textDocument?.documentSymbol;
  // The protocol's first version ends at Array. A client that lists its kinds copes with any.
  const kindOf = ({ kind }: DocumentSymbol): SymbolKind =>
    support?.symbolKind?.valueSet || kind <= SymbolKind.Array ? kind : SymbolKind.Field;
  const nested = (symbol: DocumentSymbol): DocumentSymbol => ({
    ...symbol,
    kind: kindOf(symbol),
    children: symbol.children?.map(nested),
  });
  const flat = (symbol: DocumentSymbol, containerName?: string): SymbolInformation[] => [
    { name: symbol.name, kind: kindOf(symbol), location: { uri, range: symbol.range }, containerName },
    ...(symbol.children ?? []).flatMap((child) => flat(child, symbol.name)),
  ];
  return support?.hierarchicalDocumentSymbolSupport
    ? symbols.map(nested)
    : symbols.flatMap((symbol) => flat(symbol));
}

export function hoverFor({ textDocument }: ClientCapabilities, markdown: string | undefined): Hover | null {
  if (!markdown) return null;
  const [preferred] = textDocument?.hover?.contentFormat ?? [];
  return preferred === MarkupKind.Markdown
    ? { contents: { kind: MarkupKind.Markdown, value: markdown } }
    : { contents: { kind: MarkupKind.PlainText, value: toPlainText(markdown) } };
}

export function diagnosticsFor(
  { textDocument }: ClientCapabilities,
  diagnostics: Diagnostic[],
): Diagnostic[] {
  return textDocument?.publishDiagnostics?.relatedInformation
    ? diagnostics
    : diagnostics.map((diagnostic) => ({ ...diagnostic, relatedInformation: undefined }));
}

export function actionsFor(
  { textDocument }: ClientCapabilities,
  actions: CodeAction[],
): (CodeAction | Command)[] {
  return textDocument?.codeAction?.codeActionLiteralSupport
    ? actions
    : actions.flatMap(({ command }) => command ?? []);
}
