import { FileSystemError, Uri, workspace } from 'vscode';
import { ENTRY_SCHEME, entryAt } from '../../../server/src/protocol';
import type { Bundles } from './bundles';
import type { Logs } from '../logs/logs';
import { asTextFile, ReadOnlyFiles } from '../workbench/read-only-files';

/** The files of the open bundle that are in an archive, or compressed. */
export class EntryFiles extends ReadOnlyFiles {
  private openedMs = Date.now();

  constructor(
    private readonly logs: Logs,
    bundles: Bundles,
  ) {
    super(ENTRY_SCHEME);
    this.keep(
      // An archive that is opened again may be another, under the same name.
      bundles.onDidChange(() => {
        this.openedMs = Date.now();
        for (const { uri } of workspace.textDocuments)
          if (uri.scheme === ENTRY_SCHEME && bundles.has(uri)) this.announceChange(uri);
      }),
    );
  }

  async load(uri: Uri): Promise<Uint8Array> {
    const entry = entryAt(uri.toString());
    if (!entry) throw FileSystemError.FileNotFound(uri);
    const { bundle, ...which } = entry;
    return asTextFile(await this.logs.request('kubeKlog/entry', Uri.parse(bundle), which));
  }

  protected modifiedMsOf(): number {
    return this.openedMs;
  }
}
