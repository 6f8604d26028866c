import { window } from 'vscode';

const BRIEF_MESSAGE_MS = 4000;

/** Notifications turn `[text](target)` into links, and a message may quote a log or a file name. */
export function asPlainText(message: string): string {
  return message.replaceAll('](', '] (');
}

export function showFailure(error: unknown): void {
  void window.showErrorMessage(asPlainText(error instanceof Error ? error.message : String(error)));
}

/** In the status bar, where it does not interrupt. */
export function sayBriefly(message: string): void {
  window.setStatusBarMessage(message, BRIEF_MESSAGE_MS);
}

/** Labels turn `$(name)` into an icon. */
export function withoutIcons(label: string): string {
  return label.replaceAll('$(', '$\u200b(');
}
