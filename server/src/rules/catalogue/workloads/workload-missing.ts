import { refusalsIn } from '../../../cluster/checks/admission';
import { demandFor } from '../../../cluster/checks/services';
import type { Found } from '../../check';
import { command } from '../../command';
import { evidenceOf } from '../../demand';
import type { Rule } from '../../rule';
import { titleOf } from '../../titles';

const KINDS = ['Deployment', 'StatefulSet', 'DaemonSet'];

export const workloadMissing: Rule = {
  id: 'workload-missing',
  title: 'A workload was not created',
  meaning:
    'A manifest asks for it, and the list of its kind lacks it. It is an error if a call to its Service fails.',
  nextStep: 'Apply the manifest, and read what the API server answers.',
  severity: 'warning',
  breaks: ['service'],
  sample: `$ kubectl get deployments -n shop
NAME   READY   UP-TO-DATE   AVAILABLE   AGE
web    1/1     1            1           5m
$ cat cart.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: cart, namespace: shop}
spec: {replicas: 1}`,
  *check(cluster) {
    for (const known of cluster.inventory.unapplied) {
      if (!KINDS.includes(known.object.kind)) continue;
      const entity = cluster.entityOf(known);
      if (refusalsIn(cluster).has(entity)) continue;
      const service = cluster.find({ kind: 'Service', namespace: entity.namespace, name: entity.name });
      const failures = service ? demandFor(service, cluster).failures : [];
      const found: Found = {
        title: `${titleOf(entity)} does not exist, though a manifest asks for it`,
        severity: failures.length > 0 ? 'error' : 'warning',
        evidence: evidenceOf({ failures }),
        advice: {
          text: workloadMissing.nextStep,
          command: command`kubectl get ${entity.kind.toLowerCase()} -n ${entity.namespace}`,
        },
      };
      yield [known, found];
    }
  },
};
