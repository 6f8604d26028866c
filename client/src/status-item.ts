import { StatusBarAlignment, window } from 'vscode';
import type { CurrentLog } from './current-log';
import { Subscriber } from './subscriber';

/** Counts the current log's findings, and opens its overview. */
export class StatusItem extends Subscriber {
  private readonly item = window.createStatusBarItem('kubeKlog.findings', StatusBarAlignment.Left);

  constructor(private readonly current: CurrentLog) {
    super();
    this.item.name = 'Kubernetes klog Findings';
    this.item.command = 'kubeKlog.showOverview';
    this.keep(
      this.item,
      current.onDidChange(() => this.update()),
    );
    this.update();
  }

  private update(): void {
    const { item } = this;
    const { uri, overview } = this.current;
    if (!uri) return item.hide();
    const { error = 0, warning = 0, info = 0 } = overview?.findingCounts ?? {};
    item.text = overview ? `klog $(error) ${error} $(warning) ${warning}` : 'klog $(loading~spin)';
    item.tooltip = `Findings: ${error} error, ${warning} warning, ${info} info. Click for the overview.`;
    item.show();
  }
}
