// The log that the tree, the status item and the commands are about.
import { commands, EventEmitter, TabInputWebview, Uri, window, workspace } from 'vscode';
import type { Overview } from '../../../server/src/protocol';
import { isBundle, type Bundles } from '../bundles/bundles';
import { chooseCurrent } from './current-choice';
import type { DiskLogs } from './disk-logs';
import { OverviewFeed, type LogState } from '../overview/overview-feed';
import type { OverviewPanels } from '../overview/overview-panels';
import type { Server } from './server';
import { Subscriber } from '../workbench/subscriber';
import { isSame, logDocumentAt, tabOf, uriOf } from '../workbench/tabs';
import { logOfEntry, sourceOfView, wholeLogOf } from '../views/view-uri';

const MAX_RECENT = 10;

export class CurrentLog extends Subscriber {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  uri: Uri | undefined;
  state: LogState;
  /** The whole logs that have been current, the latest first. */
  private visited: Uri[] = [];
  private feed: OverviewFeed | undefined;
  private lastChosen: Uri | undefined;

  constructor(
    private readonly server: Server,
    private readonly diskLogs: DiskLogs,
    private readonly bundles: Bundles,
    private readonly panels: OverviewPanels,
  ) {
    super();
    const update = (): void => this.select(this.find());
    this.keep(
      this.changed,
      { dispose: () => this.feed?.dispose() },
      window.tabGroups.onDidChangeTabs(update),
      window.tabGroups.onDidChangeTabGroups(update),
      workspace.onDidOpenTextDocument(update),
      diskLogs.onDidChange(update),
      bundles.onDidChange(update),
      panels.onDidChangeFocus(update),
    );
    update();
  }

  get overview(): Overview | undefined {
    return typeof this.state === 'object' ? this.state : undefined;
  }

  /** Those that can still be read, the latest first. */
  get recent(): Uri[] {
    return this.visited.filter(
      (uri) => uri.scheme === 'file' || (tabOf(uri) ?? isSame(uri, this.bundles.uri)),
    );
  }

  /** The log or view in the active tab, or the one whose overview is. */
  get front(): Uri | undefined {
    const isPage = window.tabGroups.activeTabGroup.activeTab?.input instanceof TabInputWebview;
    return isPage ? this.panels.focusedLog : this.active;
  }

  /** The current log, or in a bundle the one that is in front. */
  get file(): Uri | undefined {
    return this.uri && isBundle(this.uri) ? this.active : this.uri;
  }

  get active(): Uri | undefined {
    const uri = uriOf(window.tabGroups.activeTabGroup.activeTab);
    return uri && (logDocumentAt(uri) || logOfEntry(uri) || this.diskLogs.has(uri)) ? uri : undefined;
  }

  private find(): Uri | undefined {
    const { front, diskLogs, bundles } = this;
    const parted = front && logOfEntry(front);
    const viewed = parted ?? (front && sourceOfView(front)?.log);
    const chosen = diskLogs.chosen && diskLogs.has(diskLogs.chosen) ? diskLogs.chosen : undefined;
    const isNewlyChosen = chosen && !isSame(chosen, this.lastChosen);
    this.lastChosen = chosen;
    const { activeTab } = window.tabGroups.activeTabGroup;
    const current = chooseCurrent({
      front: front?.toString(),
      viewed: viewed?.toString(),
      isViewedInParts: parted !== undefined || (viewed && diskLogs.isCompressed(viewed)),
      chosen: chosen?.toString(),
      isNewlyChosen,
      bundle: bundles.uri?.toString(),
      isInBundle: bundles.has(front ?? uriOf(activeTab)),
      // The overview opens in a group that is empty at first.
      isBesideLog: !activeTab || activeTab.input instanceof TabInputWebview,
      previous:
        this.uri && (tabOf(this.uri) ?? isSame(this.uri, bundles.uri)) ? this.uri.toString() : undefined,
    });
    return current === undefined ? undefined : Uri.parse(current);
  }

  private select(uri: Uri | undefined): void {
    void commands.executeCommand('setContext', 'kubeKlog.hasLog', uri !== undefined);
    void commands.executeCommand(
      'setContext',
      'kubeKlog.isChosenFile',
      uri !== undefined && isSame(uri, this.diskLogs.chosen),
    );
    void commands.executeCommand('setContext', 'kubeKlog.isBundle', uri !== undefined && isBundle(uri));
    void commands.executeCommand(
      'setContext',
      'kubeKlog.isInBundle',
      this.bundles.has(uriOf(window.tabGroups.activeTabGroup.activeTab)),
    );
    const diskPaths = this.active && this.diskLogs.has(this.active) ? [this.active.fsPath] : [];
    void commands.executeCommand('setContext', 'kubeKlog.diskPaths', diskPaths);
    if (isSame(uri, this.uri)) return;
    this.uri = uri;
    const whole = uri && wholeLogOf(uri);
    if (whole)
      this.visited = [whole, ...this.visited.filter((other) => !isSame(other, whole))].slice(0, MAX_RECENT);
    this.feed?.dispose();
    this.feed = uri && new OverviewFeed(this.server, uri, (state) => this.show(state));
    this.show(undefined);
  }

  private show(state: LogState): void {
    this.state = state;
    void commands.executeCommand('setContext', 'kubeKlog.isCompared', this.overview?.goodRuns !== undefined);
    this.changed.fire();
  }
}
