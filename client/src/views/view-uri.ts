import { Uri } from 'vscode';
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

/** The log itself, behind a view or a view of a view. */
export function wholeLogOf(uri: Uri): Uri {
  const source = sourceOfView(uri);
  return source ? wholeLogOf(source.log) : uri;
}
