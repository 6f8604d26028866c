// Commands' output that a script saved under their words: `get/NAMESPACE/pods.txt`, `nodes/NODE/kubelet-status.txt`.
import { objectsOf, partsOf, type Layout } from './layout';

const TABLE = /\/get\/(?:(?<namespace>[a-z\d-]+)\/)?(?<resource>[a-z.]+)\.txt$/;
const UNIT_STATUS = /\/nodes\/(?<node>[^/]+)\/[^/]*status[^/]*\.txt$/;

export const savedOutput: Layout = (path) => {
  const table = partsOf(TABLE, path);
  if (table) return objectsOf(table.resource, table.namespace);
  const status = partsOf(UNIT_STATUS, path);
  return status && { role: 'objects', mayHoldLogs: true, provenance: { node: status.node } };
};
