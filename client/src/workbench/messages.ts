import { window } from 'vscode';
import { asPlainText } from './escaping';

const BRIEF_MESSAGE_MS = 4000;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showFailure(error: unknown): void {
  void window.showErrorMessage(asPlainText(messageOf(error)));
}

/** In the status bar, where it does not interrupt. */
export function sayBriefly(message: string): void {
  window.setStatusBarMessage(message, BRIEF_MESSAGE_MS);
}
