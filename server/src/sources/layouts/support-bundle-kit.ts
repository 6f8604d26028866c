// Rancher's support-bundle-kit, which Harvester and Longhorn use.
import { containerLog, CURRENT, objectsOf, partsOf, PREVIOUS, type Layout } from './layout';

const POD_LOG = /\/logs\/(?<namespace>[^/]+)\/(?<pod>[^/]+)\/(?<container>[^/]+)\.log(?<previous>\.1)?$/;
const NODE_LOG =
  /\/nodes\/(?<node>[^/]+?)(?:\.zip)?(?:\/\k<node>)?\/logs\/(?:(?<unit>[^/]+)\.log|(?:syslog|messages)[\d.-]*)$/;
const OBJECTS =
  /\/yamls\/(?:namespaced\/(?<namespace>[^/]+)|cluster)\/(?:(?<group>[^/]+)\/)?[^/]+\/(?<resource>[^/]+)\.yaml$/;

export const supportBundleKit: Layout = (path, has) => {
  const log = partsOf(POD_LOG, path);
  if (
    log &&
    (/\/supportbundle_[^/]*$/.test(log.root ?? '') ||
      has(`${log.root}/yamls`) ||
      has(`${log.root}/metadata.yaml`))
  )
    return containerLog(log, log.previous ? PREVIOUS : CURRENT);
  const journal = partsOf(NODE_LOG, path);
  if (journal) return { role: 'log', provenance: { node: journal.node, unit: journal.unit } };
  const objects = partsOf(OBJECTS, path);
  if (!objects) return undefined;
  const { root, namespace, group, resource } = objects;
  // Two API groups serve the same Events. Any other group's `pods` are something else, such as metrics.
  const isCopy = group === 'events.k8s.io';
  return {
    ...objectsOf(group && !isCopy ? undefined : resource, namespace),
    twin: { key: [root, namespace, resource].join('/'), isCopy },
  };
};

/** Longhorn saves a node's journals with `journalctl -r`. */
export function mayBeNewestFirst(path: string): boolean {
  return NODE_LOG.exec(path)?.groups?.unit !== undefined;
}
