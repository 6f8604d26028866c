import { CancellationTokenSource, type Disposable, type Uri } from 'vscode';
import type { MessageFromPage, MessageToPage } from '../../../server/src/protocol';
import type { Logs } from '../logs/logs';
import { messageOf } from '../workbench/messages';

type Question = Extract<MessageFromPage, { type: 'count' }>;

/** Answers an overview's questions for statistics. Each reads the log again, so a later one cancels the one before. */
export class Counter implements Disposable {
  private counting: CancellationTokenSource | undefined;

  constructor(
    private readonly logs: Logs,
    private readonly log: Uri,
    private readonly post: (message: MessageToPage) => void,
  ) {}

  async answer({ id, by, query, order }: Question): Promise<void> {
    this.dispose();
    const { token } = (this.counting = new CancellationTokenSource());
    const answer = await this.logs
      .request('kubeKlog/count', this.log, { by, query, order }, token)
      .catch(messageOf);
    if (!token.isCancellationRequested) this.post({ type: 'statistics', id, answer });
  }

  dispose(): void {
    this.counting?.cancel();
  }
}
