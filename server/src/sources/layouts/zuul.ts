// A Zuul job's artifacts, with what the roles of OpenStack-Helm and Atmosphere gather from the cluster.
import { containerLog, CURRENT, objectsOf, partsOf, PREVIOUS, type Layout } from './layout';

const POD_LOG =
  /\/pod-logs\/(?<previous>failed-pods\/)?(?<namespace>[^/]+)\/(?<pod>[^/]+)\/(?<container>[^/]+)\.(?:txt|log)$/;
const OBJECT =
  /\/objects\/(?:namespaced\/(?<namespace>[^/]+)|cluster)\/(?<resource>[^/]+)\/[^/]+\.(?:yaml|json|txt)$/;

export const zuul: Layout = (path) => {
  if (path.endsWith('/job-output.txt')) return { role: 'job', provenance: {} };
  if (path.endsWith('/job-output.json')) return { role: 'redundant', provenance: {} };
  const log = partsOf(POD_LOG, path);
  if (log) return containerLog(log, log.previous ? PREVIOUS : CURRENT);
  const object = partsOf(OBJECT, path);
  return object && objectsOf(object.resource, object.namespace);
};
