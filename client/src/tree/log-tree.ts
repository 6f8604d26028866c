// The Phases and Findings tree. Unlike the outline, it needs no document and can rank.
import {
  commands,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  type TreeView,
  type Uri,
} from 'vscode';
import type { Severity } from '../../../server/src/protocol';
import type { CurrentLog } from '../logs/current-log';
import type { DiskLogs } from '../logs/disk-logs';
import { onDidChangeRules, rulesTurnedOff } from '../settings/rule-settings';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf, isSame } from '../workbench/tabs';
import type { TreeRow } from './tree-row';
import { treeRows } from './tree-rows';

/** What a click on a node, or its button, acts on. */
export interface TreeTarget extends Pick<TreeRow, 'label' | 'item' | 'query' | 'subjects'> {
  readonly log: Uri;
}

const VIEW_ID = 'kubeKlog.tree';
const SEVERITY_COLOURS: Record<Severity, string> = {
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
  info: 'problemsInfoIcon.foreground',
};

export async function revealTree(options: { preserveFocus: boolean }): Promise<void> {
  await commands.executeCommand(`${VIEW_ID}.focus`, options);
}

export class LogNode extends TreeItem {
  readonly target: TreeTarget;
  readonly ruleTurnedOff: string | undefined;

  constructor(
    private readonly log: Uri,
    private readonly row: TreeRow,
  ) {
    super(row.label);
    const { id, label, description, tooltip, icon, severity, children, isUnfolded, item, query, subjects } =
      row;
    this.id = id && `${log.toString()} ${id}`;
    this.description = description;
    this.tooltip = tooltip;
    if (icon) this.iconPath = new ThemeIcon(icon, severity && new ThemeColor(SEVERITY_COLOURS[severity]));
    if (children)
      this.collapsibleState = isUnfolded
        ? TreeItemCollapsibleState.Expanded
        : TreeItemCollapsibleState.Collapsed;
    this.ruleTurnedOff = row.ruleTurnedOff;
    this.target = { log, label, item, query, subjects };
    // The menus choose their buttons by these words.
    this.contextValue = [
      row.ruleTurnedOff && 'ruleTurnedOff',
      row.isComparison && 'comparison',
      query && 'viewable',
      subjects?.length && 'hasSubject',
    ]
      .filter(Boolean)
      .join(' ');
    if (row.command) this.command = { title: label, command: row.command, arguments: [log] };
    if (item)
      this.command = { title: 'Reveal in the Log', command: 'kubeKlog.revealItem', arguments: [this.target] };
  }

  children(): LogNode[] {
    return this.row.children?.().map((row) => new LogNode(this.log, row)) ?? [];
  }
}

export class LogTree extends Subscriber {
  private readonly changed = new EventEmitter<undefined>();
  private readonly revealedFor = new Set<string>();
  private view = this.createView();
  /** The log whose rows the editor holds. */
  private drawn: Uri | undefined;

  constructor(
    private readonly current: CurrentLog,
    private readonly diskLogs: DiskLogs,
  ) {
    super();
    this.keep(
      this.changed,
      { dispose: () => void this.view.dispose() },
      current.onDidChange(() => void this.update()),
      onDidChangeRules(() => void this.update()),
    );
    void this.update();
  }

  private createView(): TreeView<LogNode> {
    return window.createTreeView<LogNode>(VIEW_ID, {
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getTreeItem: (node) => node,
        getChildren: (node) => node?.children() ?? this.roots(),
      },
    });
  }

  /** The view's `message` is not used: setting it holds back the next refresh, and lays out rows that are being replaced. */
  private async update(): Promise<void> {
    // A hidden tree is not refreshed until after it is shown again, with its old rows. A new one has none.
    if (!this.view.visible && this.drawn && !isSame(this.drawn, this.current.uri)) {
      this.drawn = undefined;
      await this.view.dispose();
      this.view = this.createView();
    }
    this.changed.fire(undefined);
    this.revealIfNeeded();
  }

  /** A large file has no outline, and a chosen one no tab, so the tree is the way around it. */
  private revealIfNeeded(): void {
    const { diskLogs } = this;
    const { uri, overview } = this.current;
    if (!uri || !overview || this.revealedFor.has(uri.toString())) return;
    if (!diskLogs.isLarge(uri) && !isSame(diskLogs.chosen, uri)) return;
    this.revealedFor.add(uri.toString());
    void revealTree({ preserveFocus: true });
  }

  private roots(): LogNode[] {
    const { uri: log, state } = this.current;
    this.drawn = state ? log : undefined;
    if (!log || !state) return [];
    return treeRows(fileNameOf(log), state, rulesTurnedOff()).map((row) => new LogNode(log, row));
  }
}
