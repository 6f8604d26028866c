// `kubectl cluster-info dump --output-directory`. A pod's containers share one file, in sections.
import { containerLog, partsOf, type Layout } from './layout';

const POD_LOGS = /\/(?<namespace>[a-z\d-]+)\/(?<pod>[a-z\d.-]+)\/logs\.txt$/;

export const clusterInfo: Layout = (path, has) => {
  const parts = partsOf(POD_LOGS, path);
  const isDump =
    parts && ['json', 'yaml'].some((type) => has(`${parts.root}/${parts.namespace}/pods.${type}`));
  return isDump ? containerLog(parts, undefined) : undefined;
};
