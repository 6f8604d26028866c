// Replicated's troubleshoot.sh support bundles.
import { posix } from 'node:path';
import { containerLog, CURRENT, objectsOf, partsOf, PREVIOUS, type Layout, type Placement } from './layout';

const POD_LOG =
  /\/cluster-resources\/pods\/logs\/(?<namespace>[^/]+)\/(?<pod>[^/]+)\/(?<container>[^/]+?)(?:(?<previous>-previous)|(?<errors>-logs-errors))?\.log$/;
const COLLECTED_LOG = /\/(?<pod>[a-z\d][a-z\d.-]*)\/(?<container>[a-z\d-]+?)(?<previous>-previous)?\.log$/;
const OBJECTS =
  /\/cluster-resources\/(?<resource>[^/]+?)(?:\/(?<namespace>[^/]+))?(?:\/[^/]+)?\.(?:json|yaml)$/;
const MAX_COLLECTOR_DEPTH = 3;

export const troubleshoot: Layout = (path) => {
  const log = partsOf(POD_LOG, path);
  // Why the log could not be fetched is not the container's own output.
  if (log?.errors) return { role: 'log', provenance: {} };
  if (log) return logOf(log, log.root, false);
  const objects = partsOf(OBJECTS, path);
  return objects && objectsOf(objects.resource, objects.namespace);
};

/**
 * `COLLECTOR/POD/CONTAINER.log`, where older bundles keep their logs and newer ones link to them. So many paths look
 * like this that it is asked last, and only of what is known to be a log. A collector's name may have slashes.
 */
export const placeByCollector: Layout = (path, has) => {
  const log = partsOf(COLLECTED_LOG, path);
  let folder = log?.root ?? '';
  for (let depth = 0; log && depth < MAX_COLLECTOR_DEPTH && !folder.endsWith('/host-collectors'); depth++) {
    folder = posix.dirname(folder);
    if (has(`${folder}/cluster-resources`)) return logOf(log, folder, true);
  }
  return undefined;
};

function logOf(parts: Partial<Record<string, string>>, root: string | undefined, isCopy: boolean): Placement {
  const { pod, container, previous } = parts;
  return {
    ...containerLog(parts, previous ? PREVIOUS : CURRENT),
    twin: { key: [root, pod, container, previous].join('/'), isCopy },
  };
}
