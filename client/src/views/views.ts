// Read-only views of a log: all of it as plain klog text, or the records that a query keeps.
import { commands, EventEmitter, Range, TabInputWebview, Uri, ViewColumn, window, workspace } from 'vscode';
import { LANGUAGE_ID, type Query, type Spot } from '../../../server/src/protocol';
import { isBundle } from '../bundles/bundles';
import { timeOfDay } from '../overview/clock-time';
import type { DiskLogs } from '../logs/disk-logs';
import type { Logs } from '../logs/logs';
import type { RecordMark } from '../logs/record-mark';
import { allTabs, jumpTo, logDocumentAt, tabOf, isSame, uriOf } from '../workbench/tabs';
import type { ViewFiles } from './view-files';
import { hasIds, subjectOf } from './view-subject';
import { viewUriOf, wholeLogOf } from './view-uri';

const PLAIN_LABEL = 'plain';
const MERGED_LABEL = 'merged';

export class Views {
  private readonly revealing = new EventEmitter<Uri>();
  readonly onWillReveal = this.revealing.event;

  constructor(
    private readonly logs: Logs,
    private readonly diskLogs: DiskLogs,
    private readonly files: ViewFiles,
    private readonly mark: RecordMark,
  ) {}

  async open(log: Uri, query: Query, label: string): Promise<void> {
    await show(await this.prepare(log, query, label), log);
  }

  /** For a view that is read record by record. Beside the overview, a line's label and header fill the editor. */
  async openWrapped(log: Uri, query: Query, label: string): Promise<void> {
    const view = await this.prepare(log, query, label);
    // Wrapping can only be toggled, and a view that is open keeps what it has.
    const isWrapped =
      (tabOf(view) ?? logDocumentAt(view)) !== undefined ||
      workspace.getConfiguration('editor', { uri: view, languageId: LANGUAGE_ID }).get('wordWrap') !== 'off';
    await show(view, log);
    if (!isWrapped && isSame(window.activeTextEditor?.document.uri, view))
      await commands.executeCommand('editor.action.toggleWordWrap');
  }

  openPlain(log: Uri): Promise<void> {
    return this.open(log, {}, isBundle(log) ? MERGED_LABEL : PLAIN_LABEL);
  }

  openStretch(log: Uri, since: number, until: number): Promise<void> {
    return this.open(log, { since, until }, `${timeOfDay(since)} to ${timeOfDay(until)}`);
  }

  /** Goes to a record's message: in its file, or where the editor cannot show that, in the plain view or an entry. */
  async reveal(log: Uri, spot: Spot, preserveFocus = false): Promise<void> {
    const [asEntry, plain] = [!this.diskLogs.canShow(log), plainViewOf(log)];
    const inPlain = asEntry && tabOf(plain) && (await this.positionIn(plain, log, spot));
    const found = await (inPlain
      ? this.logs.request('kubeKlog/locate', plain, { spot: inPlain })
      : this.logs.request('kubeKlog/locate', log, { spot, asEntry }));
    const { start, end } = found.range;
    const [uri, range] = [
      Uri.parse(found.uri),
      new Range(start.line, start.character, end.line, end.character),
    ];
    this.revealing.fire(uri);
    await jumpTo(uri, range, preserveFocus, columnFor(log));
    this.mark.show(uri, range);
  }

  private async prepare(log: Uri, query: Query, label: string): Promise<Uri> {
    const subject = hasIds(query)
      ? subjectOf(query, await this.logs.request('kubeKlog/overview', log, {}))
      : undefined;
    const view = viewUriOf({ log, query, subject }, label);
    await this.files.prepare(view);
    return view;
  }

  private async positionIn(view: Uri, log: Uri, position: Spot): Promise<Spot | null> {
    // A tab that was restored in the background has no text yet.
    await this.files.prepare(view);
    return this.logs
      .request('kubeKlog/positionInView', log, { viewUri: view.toString(), position })
      .catch(() => null);
  }
}

async function show(view: Uri, log: Uri): Promise<void> {
  await commands.executeCommand('vscode.open', view, { preview: false, viewColumn: columnFor(log) });
}

/** Where the log or a view of it is, and never over the overview that was clicked. */
export function columnFor(log: Uri): ViewColumn {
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
