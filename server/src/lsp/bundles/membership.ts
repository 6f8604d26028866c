// From the records of a document to those of the bundle that it shows some of.
import { index } from 'd3-array';
import type { InBundle } from '../../features/editor/log-document';
import type { LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import { entryAt, type Spot } from '../../protocol';
import type { Views } from '../logs/views';
import { findPath } from '../uris';
import type { BundleThread } from './bundle-thread';
import type { BundleDigest, MemberFile } from '../threads/messages';

type WayBack = (spot: Spot) => Spot | undefined;

export interface Membership {
  readonly bundle: BundleThread;
  readonly wayBack: WayBack;
  /** If the document is one whole log. */
  readonly inBundle: InBundle | undefined;
}

const lookupOf = memoise(({ files }: BundleDigest) => ({
  byPath: index(files, ({ path }) => path),
  byDiskPath: new Map(files.flatMap((file) => (file.diskPath ? [[file.diskPath, file]] : []))),
}));

/** Undefined unless the document is one of the bundle's files, or a view of one or of the bundle. */
export function membershipOf(
  uri: string,
  own: LogModel,
  bundle: BundleThread,
  views: Views,
): Membership | undefined {
  const wayBack = wayBackFrom(uri, bundle, views);
  if (!wayBack) return undefined;
  const file = fileAt(uri, bundle);
  if (!file?.records || entryAt(uri)?.firstLine !== undefined)
    return { bundle, wayBack, inBundle: undefined };
  // A file that has changed is a log of its own until the bundle has been read again.
  const { records } = own;
  const isAsRead =
    records.length === file.records.count && records.at(records.length - 1)?.line === file.records.lastLine;
  return isAsRead || !file.diskPath ? { bundle, wayBack, inBundle: file.inBundle } : undefined;
}

export function fileAt(uri: string, { uri: bundleUri, digest }: BundleThread): MemberFile | undefined {
  if (!digest) return undefined;
  const [entry, { byPath, byDiskPath }] = [entryAt(uri), lookupOf(digest)];
  return entry?.bundle === bundleUri ? byPath.get(entry.path) : byDiskPath.get(findPath(uri) ?? '');
}

function wayBackFrom(uri: string, bundle: BundleThread, views: Views): WayBack | undefined {
  if (uri === bundle.uri) return (spot) => spot;
  const file = fileAt(uri, bundle);
  if (file) return (spot) => ({ ...spot, line: spot.line + (entryAt(uri)?.firstLine ?? 0), path: file.path });
  const view = views.get(uri);
  const further = view && view.logUri !== uri && wayBackFrom(view.logUri, bundle, views);
  if (!further) return undefined;
  return ({ line }) => {
    const origin = view.origins.of(line);
    return origin && further(origin);
  };
}
