import { Uri } from 'vscode';
import { entryAt, rootsOfBundle } from '../../../server/src/protocol';
import { fileNameOf } from '../workbench/tabs';
import { addressOf, recipeAt, type ViewRecipe } from './view-address';

export interface ViewSource extends Omit<ViewRecipe, 'log'> {
  readonly log: Uri;
}

export function viewUriOf(source: ViewSource, label: string): Uri {
  return Uri.from(addressOf({ ...source, log: source.log.toString() }, fileNameOf(source.log), label));
}

export function sourceOfView(uri: Uri): ViewSource | undefined {
  const recipe = recipeAt(uri);
  return recipe && { ...recipe, log: Uri.parse(recipe.log) };
}

/** The log on disk that an entry shows some of. A bundle's entries are logs themselves. */
export function logOfEntry(uri: Uri): Uri | undefined {
  const source = entryAt(uri.toString())?.bundle;
  return source === undefined || rootsOfBundle(source) ? undefined : Uri.parse(source);
}

/** The log itself, behind a view, a view of a view or a part of it. */
export function wholeLogOf(uri: Uri): Uri {
  const source = sourceOfView(uri)?.log ?? logOfEntry(uri);
  return source ? wholeLogOf(source) : uri;
}
