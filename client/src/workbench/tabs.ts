// Tabs are all that an extension sees of a file above 50 MiB.
import {
  commands,
  TabInputText,
  window,
  workspace,
  type Range,
  type Tab,
  type TextDocument,
  type Uri,
  type ViewColumn,
} from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';

export function isSame(a: Uri | undefined, b: Uri | undefined): boolean {
  return a?.toString() === b?.toString();
}

export function uriOf(tab: Tab | undefined): Uri | undefined {
  return tab?.input instanceof TabInputText ? tab.input.uri : undefined;
}

export function allTabs(): Tab[] {
  return window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

export function tabOf(uri: Uri): Tab | undefined {
  const tabs = allTabs().filter((tab) => isSame(uriOf(tab), uri));
  return tabs.find(({ isActive }) => isActive) ?? tabs[0];
}

export function logDocumentAt(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find(
    (document) => document.languageId === LANGUAGE_ID && isSame(document.uri, uri),
  );
}

export function fileNameOf({ path }: Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `vscode.open` reaches any line of any file, with or without a document. */
export async function jumpTo(
  uri: Uri,
  selection: Range,
  preserveFocus = false,
  fallbackColumn?: ViewColumn,
): Promise<void> {
  await commands.executeCommand('vscode.open', uri, {
    selection,
    preserveFocus,
    viewColumn: tabOf(uri)?.group.viewColumn ?? fallbackColumn,
  });
}
