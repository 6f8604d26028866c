import { RelativePattern, Uri, workspace, type Disposable } from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';
import { Subscriber } from '../workbench/subscriber';

/** The editor reloads a document when it hears of a change, but outside its folders it listens only for those in view. */
export class LogWatchers extends Subscriber {
  private readonly byFolder = new Map<string, Disposable>();

  constructor() {
    super();
    const update = (): void => this.watch(foldersOfLogs());
    this.keep(
      { dispose: () => this.watch(new Set()) },
      workspace.onDidOpenTextDocument(update),
      workspace.onDidCloseTextDocument(update),
    );
    update();
  }

  private watch(folders: ReadonlySet<string>): void {
    for (const [folder, watcher] of this.byFolder)
      if (!folders.has(folder) && this.byFolder.delete(folder)) watcher.dispose();
    for (const folder of folders)
      if (!this.byFolder.has(folder))
        this.byFolder.set(
          folder,
          workspace.createFileSystemWatcher(new RelativePattern(Uri.parse(folder), '*')),
        );
  }
}

/** A rotation puts another file in a log's place, so its folder is watched. */
function foldersOfLogs(): Set<string> {
  const logs = workspace.textDocuments.filter(
    ({ languageId, uri }) => languageId === LANGUAGE_ID && uri.scheme === 'file',
  );
  return new Set(logs.map(({ uri }) => Uri.joinPath(uri, '..').toString()));
}
