import { wrongAddress, type WrongAddress } from '../../../cluster/checks/addresses';
import { callsOf, callsTo, type Call } from '../../../cluster/checks/calls';
import { formatAddress } from '../../../cluster/kubernetes/network/variables';
import type { Service } from '../../../objects/kinds/service';
import { listOf } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import { brokenFor, evidenceOf } from '../../demand';
import type { Rule } from '../../rule';
import { firstFitting, ownerNameOf } from '../../titles';

export const addressWrong: Rule = {
  id: 'address-wrong',
  title: 'A variable holds an address that nothing serves',
  meaning:
    'An environment variable names a Service that does not exist, or a port that its Service lacks. Only the host and the port of its value are shown.',
  background:
    'Programs are often given addresses that they never call. One that nothing complains of, and that resembles no Service, gets no finding.',
  nextStep: 'Correct the variable, or create the Service that it names.',
  severity: 'error',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {ports: [{port: 7070}]}, status: {}}
  - {kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: web, env: [{name: CART_ADDR, value: 'cart:7071'}]}]}, status: {phase: Running}}`,
  check: checking('Pod', (pod, cluster) =>
    callsOf(pod, cluster).flatMap((call): Found[] => {
      const wrong = wrongAddress(call, cluster);
      if (!wrong) return [];
      const { problem, meant, failures } = wrong;
      const entity = cluster.entityOf(pod);
      const owner = ownerNameOf(entity, cluster);
      const found = {
        severity: failures.length > 0 ? 'error' : 'warning',
        evidence: evidenceOf(wrong),
      } as const;
      const [only, another] = meant?.ports ?? [];
      // Where every caller uses the port that the pods serve, it is the Service that has changed.
      if (
        problem === 'port' &&
        call.callee &&
        only &&
        !another &&
        only.targetPort === call.port &&
        callsTo(call.callee, cluster).every(({ port }) => port === call.port)
      ) {
        return [
          {
            ...found,
            title: `Service ${meant?.namespace}/${meant?.name} has port ${only.port}, but ${owner} calls its target port ${call.port} (variable ${call.portVariable ?? call.variable})`,
            victim: call.callee,
            advice: {
              text: `Give the Service port ${call.port}, or correct the variable.`,
              command: command`kubectl edit service ${call.callee}`,
            },
          },
        ];
      }
      const workload = cluster.workloadOf(entity);
      const { variable, title, correction } = blame(call, wrong, owner);
      return [
        {
          ...found,
          title,
          breaks: brokenFor(entity, failures),
          subject: {
            kind: 'Variable',
            namespace: entity.namespace,
            name: `${workload.name}/${variable}`,
          },
          advice: {
            text: correction ?? addressWrong.nextStep,
            command: command`kubectl get services -n ${meant?.namespace ?? entity.namespace}`,
          },
        },
      ];
    }),
  ),
};

/** The variable that holds the wrong part of the address, and what it should hold. */
function blame(
  call: Call,
  wrong: WrongAddress,
  owner: string,
): { variable: string; title: string; correction: string | undefined } {
  const { problem, meant } = wrong;
  const { host, port, portVariable, pod } = call;
  const [only, another] = meant?.ports ?? [];
  if (problem === 'port' && portVariable)
    return {
      variable: portVariable,
      title: `Variable ${portVariable} of ${owner} is ${port}, but Service ${meant?.name} has port ${portsOf(meant)}`,
      correction: another ? undefined : `Set ${portVariable} to ${only?.port}.`,
    };
  const { variable } = call;
  const lead = `Variable ${variable} of ${owner}`;
  const held = formatAddress({ host, port: portVariable ? undefined : port });
  const address =
    meant &&
    formatAddress({
      host: meant.namespace === pod.object.namespace ? meant.name : `${meant.name}.${meant.namespace}`,
      port: portVariable ? undefined : port && (another ? port : only?.port),
    });
  const briefly =
    problem === 'port'
      ? `port ${port}, which ${meant?.name} lacks`
      : `${host}, which ${problem === 'elsewhere' ? 'is not its Service' : 'does not exist'}`;
  return {
    variable,
    title: firstFitting(`${lead} is ${held}, ${wordsFor(call, wrong)}`, `${lead} names ${briefly}`),
    correction: address && `Point ${variable} at ${address}.`,
  };
}

function portsOf(service: Service | undefined): string {
  return listOf((service?.ports ?? []).map(({ port }) => String(port)));
}

function wordsFor({ pod }: Call, { problem, meant }: WrongAddress): string {
  if (problem === 'port') return `but that Service has port ${portsOf(meant)}`;
  if (!meant) return 'but no such Service exists';
  const name = meant.namespace === pod.object.namespace ? meant.name : `${meant.namespace}/${meant.name}`;
  return `${problem === 'elsewhere' ? 'where its calls fail' : 'which does not exist'}: the Service is ${name}`;
}
