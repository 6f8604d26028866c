import { Uri, window } from 'vscode';
import { QUICK_INPUT } from '../filter/filter-picker';

/** What a command was given: one URI, or the Explorer's selection. With neither, the user is asked. */
export async function givenOrPicked(title: string, given: unknown, selected: unknown): Promise<Uri[]> {
  const isUri = (value: unknown): value is Uri => value instanceof Uri;
  const chosen = [selected, given]
    .map((value) => [value].flat().filter(isUri))
    .find(({ length }) => length > 0);
  if (chosen) return chosen;
  // On Windows and Linux one dialogue cannot choose both.
  const kinds = [
    { label: '$(folder) A folder', isFolder: true },
    { label: '$(file-zip) Archives or files', isFolder: false },
  ];
  const kind = await QUICK_INPUT.pick(kinds, { title });
  if (!kind) return [];
  const { isFolder } = kind;
  const options = { title, canSelectFolders: isFolder, canSelectFiles: !isFolder, canSelectMany: true };
  return (await window.showOpenDialog(options)) ?? [];
}
