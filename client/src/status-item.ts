import { StatusBarAlignment, window } from 'vscode';
import type { Severity } from '../../server/src/protocol';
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
    const count = (wanted: Severity): number =>
      overview?.findings.filter(({ severity }) => severity === wanted).length ?? 0;
    const more = overview?.omitted.findings ? '+' : '';
    item.text = overview
      ? `klog $(error) ${count('error')}${more} $(warning) ${count('warning')}${more}`
      : 'klog $(loading~spin)';
    item.tooltip = `Findings: ${count('error')} error, ${count('warning')} warning, ${count('info')} info. Click for the overview.`;
    item.show();
  }
}
