import { BROKEN_LINK, OUTWARD_LINK, type LinkEntry } from '../entries/entry';
import type { Inventory } from './inventory';
import { reasonToKeepClosed } from './secrets';
import { siteOf, type Site } from './site';

/** As on Linux. It also ends a loop. */
const MAX_HOPS = 40;
const MAX_FOLDERS = 16;

/** Lets each link of an archive stand for the entry that it leads to, once all entries are known. */
export function addLinks(inventory: Inventory, archive: Site, links: readonly LinkEntry[]): void {
  const isEntry = (name: string): boolean => inventory.wasMet(siteOf(archive, name).fullPath);
  const targets = new Map(links.map((link) => [link.name, targetOf(link, isEntry)]));
  for (const { name, isSymbolic } of links) {
    let end = name;
    for (let hops = 0; hops < MAX_HOPS && targets.has(end); hops++) end = targets.get(end) ?? end;
    const site = siteOf(archive, name);
    const target = siteOf(archive, end);
    const file = inventory.candidates.get(target.path);
    const secrecy = reasonToKeepClosed(site);
    if (file && !secrecy) {
      const { path, fullPath } = site;
      inventory.add({ ...file, path, fullPath, linkTarget: isSymbolic ? target.fullPath : undefined });
      continue;
    }
    const reason = end.startsWith('/')
      ? OUTWARD_LINK
      : targets.has(end) || !isEntry(end)
        ? BROKEN_LINK
        : (inventory.reasonsToSkip.get(target.path) ?? `a copy of ${target.path}`);
    inventory.reasonsToSkip.set(site.path, secrecy ?? reason);
  }
}

/**
 * The archive may hold any part of the machine's tree, under any folder. So an absolute link leads to an entry that
 * ends like it, under the nearest folder above the link. A file's name alone is too little.
 */
function targetOf({ name, target }: LinkEntry, isEntry: (name: string) => boolean): string {
  if (!target.startsWith('/')) return target;
  const folders = name.split('/').slice(0, -1).slice(0, MAX_FOLDERS);
  const parts = target.split('/').slice(1).slice(-MAX_FOLDERS);
  for (let depth = folders.length; depth >= 0; depth--)
    for (let from = 0; from < Math.max(1, parts.length - 1); from++) {
      const entry = [...folders.slice(0, depth), ...parts.slice(from)].join('/');
      if (entry !== name && isEntry(entry)) return entry;
    }
  return target;
}
