import { refusalsIn } from '../../../cluster/checks/admission';
import { demandFor, missingServicesIn } from '../../../cluster/checks/services';
import type { Found } from '../../check';
import { command } from '../../command';
import { evidenceOf, severityBy } from '../../demand';
import type { Rule } from '../../rule';
import { ownerNameOf, titleOf } from '../../titles';

export const serviceMissing: Rule = {
  id: 'service-missing',
  title: 'A Service was not created',
  meaning:
    'A manifest asks for the Service, or a workload of its name is called by it, and the cluster does not have it.',
  nextStep: 'Create the Service, and read what the API server answers.',
  severity: 'error',
  breaks: ['service'],
  sample: `$ kubectl get services -n shop
NAME   TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE
web    ClusterIP   10.96.0.12   <none>        80/TCP    5m
$ cat cart.yaml
apiVersion: v1
kind: Service
metadata: {name: cart, namespace: shop}
spec: {ports: [{port: 7070}]}`,
  *check(cluster) {
    for (const [service, known] of missingServicesIn(cluster)) {
      if (refusalsIn(cluster).has(service)) continue;
      const demand = demandFor(service, cluster);
      const [call] = demand.calls;
      const caller = call ? cluster.entityOf(call.pod) : (demand.failures[0]?.caller ?? demand.routes[0]);
      const who = caller ? `${ownerNameOf(caller, cluster)} calls it` : 'a manifest asks for it';
      const found: Found = {
        title: `${titleOf(service)} does not exist, though ${who}`,
        victim: service,
        severity: severityBy(demand, true),
        evidence: evidenceOf(demand),
        advice: {
          text: serviceMissing.nextStep,
          command: command`kubectl get services -n ${service.namespace}`,
        },
      };
      yield [known, found];
    }
  },
};
