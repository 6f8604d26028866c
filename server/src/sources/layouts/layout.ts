import type { Provenance } from '../../facts/provenance';
import type { FileRole } from '../bundle-file';

/** What a file's place in a bundle says about it. */
export interface Placement {
  readonly role: FileRole | 'redundant';
  /** Logs may stand between its objects. */
  readonly mayHoldLogs?: boolean;
  readonly provenance: Provenance;
  /** The kind of the objects in it, as its path spells it, such as `pods`. A collector takes all of them. */
  readonly resource?: string | undefined;
  /** For a layout that holds the same thing twice: the two places share a key. */
  readonly twin?: { readonly key: string; readonly isCopy: boolean };
  /** The folder that would name the node, if the bundle turns out to have one for each node. */
  readonly nodeFolder?: string | undefined;
}

/**
 * `path` starts with a slash, runs through any archives, and has lost its `.gz`. Where a path alone could be
 * chance, a layout asks `has` for a file or folder that would stand beside it.
 */
export type Layout = (path: string, has: (path: string) => boolean) => Placement | undefined;

export const PREVIOUS = 0;
export const CURRENT = 1;

export function containerLog(
  { namespace, pod, container }: Partial<Record<string, string>>,
  attempt: number | undefined,
): Placement {
  return { role: 'log', provenance: { namespace, pod, container, attempt } };
}

/** `resource` is a kind as paths spell it, such as `pods`. */
export function objectsOf(resource: string | undefined, namespace?: string): Placement {
  return { role: 'objects', resource, provenance: { namespace } };
}

/** The named groups of a pattern that ends a path, and the `root` that stands before it. */
export function partsOf(pattern: RegExp, path: string): Partial<Record<string, string>> | undefined {
  const match = pattern.exec(path);
  return match ? { ...match.groups, root: path.slice(0, match.index) } : undefined;
}
