// A view's URI says all that is needed to make it, so the editor can ask for it again at any time.
import { Uri } from 'vscode';
import { VIEW_SCHEME, type Query } from '../../server/src/protocol';
import { fileNameOf } from './tabs';

export interface ViewSource {
  readonly log: Uri;
  readonly query: Query;
}

export function viewUriOf({ log, query }: ViewSource, label: string): Uri {
  const name = `${fileNameOf(log).replace(/\.klog$/, '')} (${label.replace(/[/\\?#]/g, ' ').slice(0, 60)})`;
  return Uri.from({
    scheme: VIEW_SCHEME,
    path: `/${name}.klog`,
    query: JSON.stringify({ log: log.toString(), query }),
  });
}

export function sourceOfView(uri: Uri): ViewSource | undefined {
  if (uri.scheme !== VIEW_SCHEME) return undefined;
  const { log, query } = JSON.parse(uri.query) as { log: string; query: Query };
  return { log: Uri.parse(log), query };
}
