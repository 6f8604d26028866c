// One object's story: every record about a pod, node, Service or image.
import { Range, window, type Uri } from 'vscode';
import type { StorySubject } from '../../../server/src/protocol';
import { withoutIcons } from '../workbench/escaping';
import { QUICK_INPUT } from '../filter/filter-picker';
import type { Logs } from '../logs/logs';
import type { Views } from './views';

const TITLE = 'Show Story';
/** More than any name needs on each side of the cursor. */
const REACH = 1000;

/** Of the name that is given, selected or under the cursor. Otherwise it asks for one. */
export async function showStory(logs: Logs, views: Views, log: Uri, given: unknown): Promise<void> {
  const name =
    (typeof given === 'string' ? given : await nameAtCursor(logs, log)) ??
    (await window.showInputBox({
      title: TITLE,
      prompt: 'The name of a pod, node, Service or image',
      ignoreFocusOut: true,
    }));
  if (name?.trim()) await openStory(views, log, name.trim());
}

export async function showStoryOfSubject(
  views: Views,
  { log, subjects = [] }: { readonly log: Uri; readonly subjects?: readonly StorySubject[] | undefined },
): Promise<void> {
  const rows = subjects.map(({ kind, name }) => ({
    label: withoutIcons(name),
    description: kind,
    kind,
    name,
  }));
  const picked = rows.length > 1 ? await QUICK_INPUT.pick(rows, { title: TITLE }) : rows[0];
  if (picked) await openStory(views, log, picked.name, picked.kind);
}

function openStory(views: Views, log: Uri, name: string, kind?: string): Promise<void> {
  const label = `about ${name.slice(name.lastIndexOf('/') + 1)}`;
  return views.openWrapped(log, { about: kind ? `${kind}/${name}` : name }, label);
}

async function nameAtCursor(logs: Logs, log: Uri): Promise<string | null> {
  if (!window.activeTextEditor) return null;
  const { document, selection } = window.activeTextEditor;
  if (!selection.isEmpty && selection.isSingleLine) return document.getText(selection).slice(0, REACH);
  const { line, character } = selection.active;
  const from = Math.max(0, character - REACH);
  const text = document.getText(new Range(line, from, line, character + REACH));
  return logs.request('kubeKlog/nameAt', log, { text, character: character - from });
}
