import { CodeActionKind, type CodeAction, type Diagnostic } from 'vscode-languageserver';
import type { LogModel } from '../../model/log-model';
import { ClientCommand, LANGUAGE_ID, type RuleSetting } from '../../protocol';
import { findRule } from '../../rules/catalogue';
import { commandAt, type RecordNotes } from './record-notes';

/** Indexed by LSP's severity. */
const SETTING_OF_SEVERITY = [undefined, 'error', 'warning', 'info'];

/** No action edits the log: they copy a command, or change a setting. A bundle has notes for each diagnostic. */
export function codeActions(
  model: LogModel,
  diagnostics: readonly Diagnostic[],
  inBundle: readonly (RecordNotes | undefined)[] = [],
): CodeAction[] {
  return diagnostics.flatMap((diagnostic, index) => {
    const rule = findRule(String(diagnostic.code));
    if (!rule || diagnostic.source !== LANGUAGE_ID) return [];
    const action = (title: string, command: string, ...values: string[]): CodeAction => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnostic],
      command: { title, command, arguments: values },
    });

    const { line, character } = diagnostic.range.start;
    const row = model.records.rowAt(line, character);
    const command = inBundle[index] ? inBundle[index].command : row && commandAt(model, row);
    const settings: RuleSetting[] = ['off', 'info', 'warning', 'error'];
    return [
      ...(command ? [action(`Copy: ${command}`, ClientCommand.copyText, command)] : []),
      ...settings
        .filter((setting) => setting !== SETTING_OF_SEVERITY[diagnostic.severity ?? 0])
        .map((setting) => {
          const title = setting === 'off' ? `Turn off ${rule.id}` : `Show ${rule.id} as ${setting}`;
          return action(title, ClientCommand.setRuleSeverity, rule.id, setting);
        }),
    ];
  });
}
