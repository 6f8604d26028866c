// The URIs of a bundle and of its entries say all that is needed to read them, so they outlast a reload.

export const BUNDLE_SCHEME = 'kube-klog-bundle';
/** Of the files that the editor cannot open by itself: entries of archives, gzip, and parts of large logs. */
export const ENTRY_SCHEME = 'kube-klog-entry';

export interface Entry {
  /** The URI of its bundle, or of the log on disk that it is. */
  readonly bundle: string;
  /** As a report cites it. */
  readonly path: string;
  /** A file that is too large for the editor is shown in parts. */
  readonly firstLine?: number | undefined;
  /** It is the last lines of a log on disk, to follow it by. */
  readonly isEnd?: boolean | undefined;
}

/** `roots` are the URIs of its files, folders and archives. */
export function bundleUriOf(name: string, roots: readonly string[]): string {
  return uriOf(BUNDLE_SCHEME, name, roots);
}

export function rootsOfBundle(uri: string): string[] | undefined {
  return contentOf<string[]>(BUNDLE_SCHEME, uri);
}

export function entryUriOf(title: string, entry: Entry): string {
  return uriOf(ENTRY_SCHEME, title, entry);
}

export function entryAt(uri: string): Entry | undefined {
  return contentOf<Entry>(ENTRY_SCHEME, uri);
}

function uriOf(scheme: string, title: string, content: unknown): string {
  const names = title.split('/').filter((name) => !/^\.{0,2}$/.test(name));
  return `${scheme}:/${names.map(encodeURIComponent).join('/')}?${encodeURIComponent(JSON.stringify(content))}`;
}

function contentOf<Content>(scheme: string, uri: string): Content | undefined {
  if (!uri.startsWith(`${scheme}:`)) return undefined;
  try {
    return JSON.parse(decodeURIComponent(uri.slice(uri.indexOf('?') + 1))) as Content;
  } catch {
    return undefined;
  }
}
