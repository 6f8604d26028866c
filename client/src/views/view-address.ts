// A view's URI says all that is needed to make it, so the editor can ask for it again at any time.
import { VIEW_SCHEME, type Query } from '../../../server/src/protocol';
import type { ViewSubject } from './view-subject';

export interface ViewRecipe {
  /** The log's URI. */
  readonly log: string;
  readonly query: Query;
  readonly subject?: ViewSubject;
}

export interface ViewAddress {
  readonly scheme: string;
  readonly path: string;
  readonly query: string;
}

const MAX_LABEL_LENGTH = 60;

export function addressOf(recipe: ViewRecipe, logName: string, label: string): ViewAddress {
  const title = label.replace(/[/\\?#]/g, ' ').slice(0, MAX_LABEL_LENGTH);
  return {
    scheme: VIEW_SCHEME,
    path: `/${logName.replace(/\.klog$/, '')} (${title}).klog`,
    query: JSON.stringify(recipe),
  };
}

export function recipeAt({ scheme, query }: ViewAddress): ViewRecipe | undefined {
  return scheme === VIEW_SCHEME ? (JSON.parse(query) as ViewRecipe) : undefined;
}
