import { Uri } from 'vscode';
import { ENTRY_SCHEME, entryAt } from '../../../server/src/protocol';
import type { Logs } from '../logs/logs';
import { LogFiles } from './log-files';

/** The files that the editor cannot open by itself: those in an archive, gzip, and parts of large logs. */
export class EntryFiles extends LogFiles {
  /** The end of a log holds still while it is not followed. */
  isFollowed: (uri: Uri) => boolean = () => false;

  constructor(logs: Logs) {
    super(ENTRY_SCHEME, logs);
  }

  protected logOf(uri: Uri): Uri | undefined {
    const entry = entryAt(uri.toString());
    return entry && Uri.parse(entry.bundle);
  }

  protected async make(uri: Uri, hasText: boolean): Promise<string | null> {
    const entry = entryAt(uri.toString());
    if (!entry || (entry.isEnd && hasText && !this.isFollowed(uri))) return null;
    const { bundle, ...which } = entry;
    return this.logs.request('kubeKlog/entry', Uri.parse(bundle), which);
  }
}
