import type { Disposable } from 'vscode';

/** A part of the extension that listens to the editor until it is disposed of. */
export abstract class Subscriber implements Disposable {
  private readonly subscriptions: Disposable[] = [];

  dispose(): void {
    for (const subscription of this.subscriptions.splice(0)) subscription.dispose();
  }

  protected keep(...subscriptions: Disposable[]): void {
    this.subscriptions.push(...subscriptions);
  }
}
