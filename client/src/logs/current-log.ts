// The log that the tree, the status item and the commands are about.
import { commands, EventEmitter, TabInputWebview, Uri, window, workspace } from 'vscode';
import type { Overview } from '../../../server/src/protocol';
import { isBundle, type Bundles } from '../bundles/bundles';
import { chooseCurrent } from './current-choice';
import type { DiskLogs } from './disk-logs';
import { OverviewFeed } from '../overview/overview-feed';
import type { OverviewPanels } from '../overview/overview-panels';
import type { Server } from './server';
import { Subscriber } from '../workbench/subscriber';
import { isSame, logDocumentAt, tabOf, uriOf } from '../workbench/tabs';
import { sourceOfView } from '../views/view-uri';

export class CurrentLog extends Subscriber {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  uri: Uri | undefined;
  /** Missing while the log is being read for the first time. */
  overview: Overview | undefined;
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

  /** The log or view in the active tab, or the one whose overview is. */
  get front(): Uri | undefined {
    const isPage = window.tabGroups.activeTabGroup.activeTab?.input instanceof TabInputWebview;
    return isPage ? this.panels.focusedLog : this.active;
  }

  /** The current log, or in a bundle the one that is in front. */
  get file(): Uri | undefined {
    return this.uri && isBundle(this.uri) ? this.active : this.uri;
  }

  private get active(): Uri | undefined {
    const uri = uriOf(window.tabGroups.activeTabGroup.activeTab);
    return uri && (logDocumentAt(uri) || this.diskLogs.has(uri)) ? uri : undefined;
  }

  private find(): Uri | undefined {
    const { front, diskLogs, bundles } = this;
    const viewed = front && sourceOfView(front)?.log;
    const chosen = diskLogs.chosen && diskLogs.has(diskLogs.chosen) ? diskLogs.chosen : undefined;
    const isNewlyChosen = chosen && !isSame(chosen, this.lastChosen);
    this.lastChosen = chosen;
    const { activeTab } = window.tabGroups.activeTabGroup;
    const current = chooseCurrent({
      front: front?.toString(),
      viewed: viewed?.toString(),
      isViewedCompressed: viewed && diskLogs.isCompressed(viewed),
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
    this.feed?.dispose();
    this.feed = uri && new OverviewFeed(this.server, uri, (overview) => this.show(overview));
    this.show(undefined);
  }

  private show(overview: Overview | undefined): void {
    this.overview = overview;
    void commands.executeCommand('setContext', 'kubeKlog.isCompared', overview?.goodRuns !== undefined);
    this.changed.fire();
  }
}
