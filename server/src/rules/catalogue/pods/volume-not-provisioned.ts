import { named, namespaced } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const volumeNotProvisioned: Rule = {
  id: 'volume-not-provisioned',
  title: 'A volume cannot be provisioned',
  meaning:
    "The claim's StorageClass does not exist, or its provisioner fails. Pods that use the claim stay pending.",
  nextStep: "Read the claim's events, and the provisioner's log.",
  advice: ({ victim }) => command`kubectl describe pvc ${victim}` ?? 'kubectl get pvc -A',
  sample:
    'E0314 09:00:00.000001       1 controller.go:957] error syncing claim "7c1e": failed to provision volume with StorageClass "fast": rpc error: code = ResourceExhausted desc = pool is full',
  severity: 'warning',
  lasting: 'error',
  breaks: ['service'],
  reads: {
    pattern:
      /[Ff]ailed to provision volume with StorageClass|storageclass\.storage\.k8s\.io "[^"]+" not found|^error syncing claim |ProvisioningFailed/,
    subject: named('StorageClass', /(?:StorageClass|storageclass\.storage\.k8s\.io) "([^"]+)/),
    victim: namespaced('PersistentVolumeClaim', 'object'),
  },
};
