// Read-only views of a log: all of it as plain klog text, or the records that a query keeps.
import { commands, TabInputWebview, Uri, ViewColumn, window } from 'vscode';
import type { Query, Spot } from '../../../server/src/protocol';
import { isBundle } from '../bundles/bundles';
import { timeOfDay } from '../overview/clock-time';
import type { DiskLogs } from '../logs/disk-logs';
import type { Logs } from '../logs/logs';
import { allTabs, jumpTo, tabOf, isSame, uriOf } from '../workbench/tabs';
import type { ViewFiles } from './view-files';
import { hasIds, subjectOf } from './view-subject';
import { viewUriOf, wholeLogOf } from './view-uri';

const PLAIN_LABEL = 'plain';
const MERGED_LABEL = 'merged';
/** How much is shown around a moment of a file that the editor cannot open. */
const CONTEXT_MS = 30_000;
const START = { line: 0, character: 0 };

export class Views {
  constructor(
    private readonly logs: Logs,
    private readonly diskLogs: DiskLogs,
    private readonly files: ViewFiles,
  ) {}

  async open(log: Uri, query: Query, label: string): Promise<void> {
    const view = await this.prepare(log, query, label);
    await commands.executeCommand('vscode.open', view, { preview: false, viewColumn: columnFor(log) });
  }

  openPlain(log: Uri): Promise<void> {
    return this.open(log, {}, isBundle(log) ? MERGED_LABEL : PLAIN_LABEL);
  }

  openStretch(log: Uri, since: number, until: number): Promise<void> {
    return this.open(log, { since, until }, stretchLabel(since, until));
  }

  /** Goes to a record: in the log, or in a view where the editor cannot show the file. */
  async reveal(log: Uri, spot: Spot, timeMs: number, preserveFocus = false): Promise<void> {
    if (isBundle(log)) {
      const { uri, position } = await this.logs.request('kubeKlog/locate', log, { spot });
      return jumpTo(Uri.parse(uri), position, preserveFocus, columnFor(log));
    }
    if (this.diskLogs.canShow(log)) return jumpTo(log, spot, preserveFocus, columnFor(log));
    const plain = plainViewOf(log);
    const inPlain = tabOf(plain) && (await this.positionIn(plain, log, spot));
    if (inPlain) return jumpTo(plain, inPlain, preserveFocus);
    const [since, until] = [timeMs - CONTEXT_MS, timeMs + CONTEXT_MS];
    const view = await this.prepare(log, { since, until }, stretchLabel(since, until));
    await jumpTo(view, (await this.positionIn(view, log, spot)) ?? START, preserveFocus, columnFor(log));
  }

  /** Makes the view before it has a tab, so that a failure is a message and not an editor that shows one. */
  private async prepare(log: Uri, query: Query, label: string): Promise<Uri> {
    const subject = hasIds(query)
      ? subjectOf(query, await this.logs.request('kubeKlog/overview', log, {}))
      : undefined;
    const view = viewUriOf({ log, query, subject }, label);
    await this.files.load(view);
    return view;
  }

  private async positionIn(view: Uri, log: Uri, position: Spot): Promise<Spot | null> {
    // A tab that was restored in the background has no text yet.
    await this.files.load(view);
    return this.logs
      .request('kubeKlog/positionInView', log, { viewUri: view.toString(), position })
      .catch(() => null);
  }
}

/** Where the log or a view of it is, and never over the overview that was clicked. */
function columnFor(log: Uri): ViewColumn {
  const relative = allTabs().find((tab) => {
    const uri = uriOf(tab);
    return uri && isSame(wholeLogOf(uri), wholeLogOf(log));
  });
  const { all, activeTabGroup } = window.tabGroups;
  const free = [activeTabGroup, ...all].find(
    ({ activeTab }) => !(activeTab?.input instanceof TabInputWebview),
  );
  return ((tabOf(log) ?? relative)?.group ?? free)?.viewColumn ?? ViewColumn.Beside;
}

export function plainViewOf(log: Uri): Uri {
  return viewUriOf({ log, query: {} }, PLAIN_LABEL);
}

function stretchLabel(since: number, until: number): string {
  return `${timeOfDay(since)} to ${timeOfDay(until)}`;
}
