import { describe, expect, test } from 'vitest';
import { formatAmount, podRequests } from '../../../server/src/cluster/kubernetes/resources';
import { hostOf } from '../../../server/src/cluster/kubernetes/scheduling/node-filters';
import { obstaclesTo } from '../../../server/src/cluster/kubernetes/scheduling/obstacles';
import { obstaclesIn } from '../../../server/src/cluster/kubernetes/scheduling/scheduler-message';
import { matchesSelector } from '../../../server/src/cluster/kubernetes/selectors';
import { container, label, resources } from '../../support/specs.mjs';

const HOSTNAME = 'kubernetes.io/hostname';
const taint = (key, effect = 'NoSchedule') => ({ key, value: '', effect });
const node = (name, { labels, ...rest } = {}) => ({
  name,
  labels: { [HOSTNAME]: name, ...labels },
  allocatable: resources({ cpu: '4', memory: '8Gi', pods: '110' }),
  ...rest,
});
const pod = (spec, labels = { app: 'web' }) => ({
  name: 'web',
  namespace: 'shop',
  labels,
  spec: { tolerations: [], ...spec },
});
const controlPlane = node('cp', {
  labels: { role: 'cp' },
  taints: [taint('node-role.kubernetes.io/control-plane')],
});
const apart = { selector: [label('app', 'web')], topologyKey: HOSTNAME, namespaces: [] };

function why(spec, nodes, { others = [], volumes = [] } = {}) {
  const placed = {
    matching: (_, selector) => others.filter(({ labels }) => matchesSelector(selector, labels)),
    avoiding: () => others,
    nodeOf: (one) => nodes.find(({ name }) => name === one.spec.nodeName),
  };
  const hosts = nodes.map((one) =>
    hostOf(
      one,
      others.filter((other) => placed.nodeOf(other) === one),
    ),
  );
  return obstaclesTo(pod(spec), volumes, hosts, placed).map(
    ({ objection, nodes: names }) => `${objection.resource ?? objection.filter} on ${names}`,
  );
}

describe('the filter that decides', () => {
  test('is none while a node would take the pod', () => {
    expect(why({}, [controlPlane, node('a', { taints: [taint('soft', 'PreferNoSchedule')] })])).toEqual([]);
  });

  test('is that of the workers, unless the pod is meant for the control plane or there is nothing else', () => {
    expect(why({}, [controlPlane, node('a', { isUnschedulable: true })])).toEqual(['cordon on a']);
    expect(why({ nodeSelector: { role: 'cp' } }, [controlPlane, node('a')])).toEqual(['taint on cp']);
    expect(why({}, [controlPlane])).toEqual(['taint on cp']);
  });

  test('is the affinity that rules out every worker', () => {
    const nodeAffinity = [{ labels: [{ key: HOSTNAME, operator: 'NotIn', values: ['a'] }], fields: [] }];
    expect(why({ nodeAffinity }, [controlPlane, node('a')])).toEqual(['node affinity on a']);
  });

  test('is what closes the nodes that the selector picks', () => {
    const nodes = [node('a'), node('b'), node('gpu', { labels: { gpu: 'yes' }, isUnschedulable: true })];
    expect(why({ nodeSelector: { gpu: 'yes' } }, nodes)).toEqual(['cordon on gpu']);
    expect(why({ nodeSelector: { gpu: 'no' } }, nodes)).toEqual(['node selector on a,b,gpu']);
  });

  test.each([
    [{ key: 'db', operator: 'Exists', value: '', effect: '' }, []],
    [{ key: '', operator: 'Exists', value: '', effect: '' }, []],
    [{ key: 'db', operator: 'Equal', value: 'x', effect: '' }, ['taint on a']],
    [{ key: 'db', operator: 'Exists', value: '', effect: 'NoExecute' }, ['taint on a']],
  ])('with the toleration %j', (toleration, expected) => {
    expect(why({ tolerations: [toleration] }, [node('a', { taints: [taint('db')] })])).toEqual(expected);
  });

  test.each([
    [{ memory: '9Gi' }, {}, 'memory on a'],
    [{ cpu: '2' }, { requested: resources({ cpu: '2500m' }) }, 'cpu on a'],
    [{ 'nvidia.com/gpu': '1' }, {}, 'nvidia.com/gpu on a'],
    [{}, { podCount: 110 }, 'pods on a'],
  ])('for a request of %j on %j', (requests, use, expected) => {
    expect(why({ containers: [container({ requests })] }, [node('a', use)])).toEqual([expected]);
  });

  test('is a host port that is taken', () => {
    const containers = [container({ ports: [{ port: 80, hostPort: 80, protocol: 'TCP' }] })];
    expect(why({ containers }, [node('a')], { others: [pod({ nodeName: 'a', containers })] })).toEqual([
      'host port on a',
    ]);
  });

  test('is the zone of a volume', () => {
    const zone = 'topology.kubernetes.io/zone';
    const volumes = [{ name: 'disk', labels: { [zone]: 'west' } }];
    expect(why({}, [node('a', { labels: { [zone]: 'east' } })], { volumes })).toEqual([
      'volume affinity on a',
    ]);
  });

  test("is the pod's anti-affinity, or another's", () => {
    const others = [pod({ nodeName: 'a', podAntiAffinity: [apart] })];
    expect(why({ podAntiAffinity: [apart] }, [node('a')], { others })).toEqual(['pod anti-affinity on a']);
    expect(why({}, [node('a')], { others })).toEqual(['existing anti-affinity on a']);
    expect(why({ podAntiAffinity: [apart] }, [node('a'), node('b')], { others })).toEqual([]);
  });

  test('is an affinity to pods that do not exist, unless the pod is the first of them', () => {
    expect(why({ podAffinity: [{ ...apart, selector: [label('app', 'db')] }] }, [node('a')])).toEqual([
      'pod affinity on a',
    ]);
    expect(why({ podAffinity: [apart] }, [node('a')])).toEqual([]);
  });

  test('is a spread that counts a closed node as empty', () => {
    const topologySpread = [{ ...apart, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }];
    const others = [pod({ nodeName: 'a' })];
    expect(why({ topologySpread }, [controlPlane, node('a')], { others })).toEqual(['topology spread on a']);
  });
});

test.each([
  [
    '1 node(s) were unschedulable, 3 Insufficient memory. preemption: 0/4 nodes are available: 4 No victims.',
    ['3 memory'],
  ],
  [
    "3 node(s) were unschedulable, 1 node(s) didn't match Pod's node affinity/selector.",
    ['1 node selector or affinity', '2 cordon'],
  ],
  [
    "1 node(s) had taint {node-role.kubernetes.io/master: }, that the pod didn't tolerate, 2 Too many pods.",
    ['2 pods'],
  ],
  ['1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }.', ['1 taint']],
  [
    "2 node(s) didn't match pod affinity/anti-affinity, 2 node(s) didn't match pod anti-affinity rules.",
    ['2 pod anti-affinity'],
  ],
  [
    'pod has unbound immediate PersistentVolumeClaims. preemption: 0/4 nodes are available: 4 Not helpful.',
    [],
  ],
])("the scheduler's message: %s", (reasons, expected) => {
  const nodes = [node('cp', { roles: ['master'], isUnschedulable: true })];
  const obstacles = obstaclesIn(`0/4 nodes are available: ${reasons}`, nodes);
  expect(
    obstacles.map(({ count, objection }) => `${count} ${objection.resource ?? objection.filter}`),
  ).toEqual(expected);
});

test('an init container counts beside the sidecars before it, and a limit stands for a missing request', () => {
  const containers = [
    container({ role: 'sidecar', requests: { cpu: '100m' } }),
    container({ role: 'init', requests: { cpu: '1' } }),
    container({ requests: { cpu: '200m' }, limits: { memory: '1536Mi' } }),
  ];
  expect([...podRequests({ containers })].map((one) => formatAmount(...one))).toEqual(['1100m', '1.5Gi']);
});
