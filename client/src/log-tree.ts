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
import type {
  Overview,
  OverviewFinding,
  OverviewItem,
  OverviewPhase,
  Query,
  Severity,
} from '../../server/src/protocol';
import { timeOfDay } from './clock-time';
import type { CurrentLog } from './current-log';
import type { DiskLogs } from './disk-logs';
import { Subscriber } from './subscriber';
import { fileNameOf } from './tabs';

/** What a click on a node, or its button, acts on. */
export interface TreeTarget {
  readonly log: Uri;
  readonly item: OverviewItem;
  readonly query: Query | undefined;
}

export class LogNode extends TreeItem {
  target: TreeTarget | undefined;
  children: () => LogNode[] = () => [];
}

const VIEW_ID = 'kubeKlog.tree';
const SEVERITY_COLOURS: Record<Severity, string> = {
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
  info: 'problemsInfoIcon.foreground',
};
/** Longer lists of findings start folded, so that the phases stay in sight. */
const MAX_UNFOLDED_FINDINGS = 12;

export class LogTree extends Subscriber {
  private readonly changed = new EventEmitter<undefined>();
  private readonly shownFor = new Set<string>();
  private readonly view: TreeView<LogNode>;

  constructor(
    private readonly current: CurrentLog,
    private readonly diskLogs: DiskLogs,
  ) {
    super();
    this.view = window.createTreeView<LogNode>(VIEW_ID, {
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getTreeItem: (node) => node,
        getChildren: (node) => node?.children() ?? this.roots(),
      },
    });
    this.keep(
      this.changed,
      this.view,
      current.onDidChange(() => this.update()),
    );
    this.update();
  }

  private update(): void {
    const { uri, overview } = this.current;
    this.view.description = uri && fileNameOf(uri);
    this.view.message = uri && !overview ? 'Reading the log…' : undefined;
    this.changed.fire(undefined);
    // A file that is read from disk has no outline, so the tree is the way around it.
    if (!uri || !overview || !this.diskLogs.has(uri) || this.shownFor.has(uri.toString())) return;
    this.shownFor.add(uri.toString());
    void commands.executeCommand(`${VIEW_ID}.focus`, { preserveFocus: true });
  }

  private roots(): LogNode[] {
    const { uri: log, overview } = this.current;
    if (!log || !overview) return [];
    const { findings, phases, omitted } = overview;
    return [
      heading(log, 'Findings', findings.length, 0, findings.length <= MAX_UNFOLDED_FINDINGS, () =>
        findings.map((finding) => findingNode(log, finding)),
      ),
      heading(log, 'Phases', phases.length, omitted.phases, true, () => runNodes(log, overview)),
    ];
  }
}

function heading(
  log: Uri,
  label: string,
  count: number,
  omitted: number,
  isUnfolded: boolean,
  children: () => LogNode[],
): LogNode {
  const node = new LogNode(
    label,
    isUnfolded ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed,
  );
  node.id = `${log.toString()} ${label}`;
  node.description = omitted > 0 ? `${count}; ${omitted} shorter ones are left out` : String(count);
  node.children = children;
  return node;
}

function runNodes(log: Uri, overview: Overview): LogNode[] {
  const phaseNodes = (phases: readonly OverviewPhase[]): LogNode[] =>
    phases.map((phase) => phaseNode(log, phase, overview));
  if (overview.runs.length < 2) return phaseNodes(overview.phases);
  return overview.runs.map((run) => {
    const node = itemNode({ log, item: run, query: undefined }, run.detail, new ThemeIcon('server-process'));
    node.id = `${log.toString()} run ${run.id}`;
    node.collapsibleState =
      overview.runs.length <= 3 ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
    node.children = () => phaseNodes(overview.phases.filter(({ runId }) => runId === run.id));
    return node;
  });
}

function phaseNode(log: Uri, phase: OverviewPhase, { findings }: Overview): LogNode {
  const problems = findings.filter(({ phaseId, severity }) => phaseId === phase.id && severity !== 'info');
  const [worst] = problems;
  const icon = new ThemeIcon(
    phase.kind === 'install' ? 'package' : 'pulse',
    worst && new ThemeColor(SEVERITY_COLOURS[worst.severity]),
  );
  const node = itemNode(
    { log, item: phase, query: { phase: phase.id } },
    `${timeOfDay(phase.startMs)} · ${phase.detail}`,
    icon,
  );
  node.id = `${log.toString()} phase ${phase.id}`;
  if (worst) node.collapsibleState = TreeItemCollapsibleState.Collapsed;
  node.children = () => problems.map((finding) => findingNode(log, finding));
  return node;
}

function findingNode(log: Uri, finding: OverviewFinding): LogNode {
  const icon = new ThemeIcon(finding.severity, new ThemeColor(SEVERITY_COLOURS[finding.severity]));
  const node = itemNode(
    { log, item: finding, query: { findingId: finding.id } },
    timeOfDay(finding.startMs),
    icon,
  );
  node.tooltip = finding.message;
  return node;
}

function itemNode(target: TreeTarget, description: string, icon: ThemeIcon): LogNode {
  const node = new LogNode(target.item.label);
  node.target = target;
  node.description = description;
  node.tooltip = `${target.item.label}: ${description}`;
  node.iconPath = icon;
  node.contextValue = target.query && 'viewable';
  node.command = { title: 'Reveal in the Log', command: 'kubeKlog.revealItem', arguments: [target] };
  return node;
}
