import { eventsAbout, isLive, livePodsOf } from '../../../cluster/checks/objects';
import { demandFor, isNeeded, servicesBefore } from '../../../cluster/checks/services';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import { evidenceOf, severityBy } from '../../demand';
import type { Rule } from '../../rule';
import { firstFitting, titleOf } from '../../titles';

export const workloadScaledToZero: Rule = {
  id: 'workload-scaled-to-zero',
  title: 'A workload behind a Service is scaled to zero',
  meaning:
    'It wants no replicas, and no other pod stands behind its Service. That gets a finding if something calls the Service, or if an Event shows that it was scaled down lately.',
  nextStep: 'Scale it up, or find out what scaled it down.',
  severity: 'error',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: Deployment, metadata: {name: cart, namespace: shop}, spec: {replicas: 0, template: {metadata: {labels: {app: cart}}}}, status: {}}
  - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {selector: {app: cart}, ports: [{port: 80}]}, status: {}}
  - {kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: web, env: [{name: CART_URL, value: 'http://cart'}]}]}, status: {phase: Running}}`,
  check: checking(['Deployment', 'StatefulSet'], (known, cluster): Found | undefined => {
    if (!isLive(known.object) || known.object.desired !== 0) return undefined;
    const entity = cluster.entityOf(known);
    const empty = servicesBefore(entity, cluster).filter(
      (service) => livePodsOf(service, cluster).length === 0,
    );
    const service = empty.find((one) => isNeeded(demandFor(one, cluster))) ?? empty[0];
    if (!service) return undefined;
    const demand = demandFor(service, cluster);
    const [scaled] = eventsAbout(entity, cluster, 'ScalingReplicaSet', 'SuccessfulDelete');
    if (!isNeeded(demand) && !scaled) return undefined;
    const lead = `${titleOf(entity)} is scaled to 0 replicas`;
    return {
      title: firstFitting(`${lead}, so Service ${service.name} has no pods`, lead),
      severity: severityBy(demand, true),
      evidence: [
        ...(scaled ? [{ place: scaled.place, note: 'When it was scaled down' }] : []),
        ...evidenceOf(demand),
      ],
      sinceMs: scaled?.object.lastMs,
      advice: {
        text: workloadScaledToZero.nextStep,
        command: command`kubectl scale ${entity.kind.toLowerCase()} ${entity} --replicas=1`,
      },
    };
  }),
};
