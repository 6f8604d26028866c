import { expect, test } from 'vitest';
import { breachByPod, withDefaults } from '../../../server/src/cluster/kubernetes/admission/limit-range';
import { violationsOf } from '../../../server/src/cluster/kubernetes/admission/pod-security';
import {
  coversPod,
  excessesOf,
  unstatedResources,
  usageOf,
} from '../../../server/src/cluster/kubernetes/admission/quota';
import { refusalIn } from '../../../server/src/cluster/kubernetes/admission/refusal';
import { container, quantity, resources } from '../../support/specs.mjs';

const spec = {
  containers: [container({ requests: { cpu: '500m', memory: '1Gi' }, limits: { memory: '2Gi' } })],
};
const pod = { kind: 'Pod', spec };

test.each([
  [pod, 'pods', '10', '10', '1'],
  [pod, 'cpu', '1600m', '2', '500m'],
  [pod, 'cpu', '1500m', '2', undefined],
  [pod, 'limits.memory', '3Gi', '4Gi', '2Gi'],
  [pod, 'services', '5', '5', undefined],
  [{ kind: 'Service', type: 'NodePort', ports: [{}, {}] }, 'services.nodeports', '0', '1', '2'],
  [{ kind: 'PersistentVolumeClaim', request: quantity('5Gi') }, 'requests.storage', '0', '1Gi', '5Gi'],
  [{ kind: 'Deployment' }, 'count/deployments.apps', '3', '3', '1'],
])('%# against a quota', (object, resource, used, hard, requested) => {
  const quota = { hard: resources({ [resource]: hard }), used: resources({ [resource]: used }) };
  expect(excessesOf(quota, usageOf(object))).toEqual(requested ? [{ resource, requested, used, hard }] : []);
});

test('a quota obliges containers to state cpu and memory, unless a LimitRange does it for them', () => {
  const quota = {
    hard: resources({ 'limits.cpu': '4', 'limits.memory': '8Gi', 'requests.ephemeral-storage': '1Gi' }),
  };
  const defaults = { type: 'Container', defaultLimit: resources({ cpu: '1' }), defaultRequest: {} };
  expect(unstatedResources(quota, spec)).toEqual(['limits.cpu']);
  expect(unstatedResources(quota, withDefaults(spec, [defaults]))).toEqual([]);
});

test('a quota covers only the pods in its scopes', () => {
  expect([[], ['NotBestEffort'], ['BestEffort']].map((scopes) => coversPod({ scopes }, spec))).toEqual([
    true,
    true,
    false,
  ]);
});

test.each([
  [{ max: { memory: '1Gi' } }, 'the memory limit of 2Gi is above the maximum of 1Gi per Container'],
  [{ min: { cpu: '1' } }, 'the cpu request of 500m is below the minimum of 1 per Container'],
  [{ maxRatio: { memory: '1.5' } }, 'the memory limit is more than 1.5 times the request'],
  [{ max: { memory: '2Gi' } }, undefined],
])('a LimitRange with %j', ({ min = {}, max = {}, maxRatio = {} }, breach) => {
  const limit = {
    type: 'Container',
    min: resources(min),
    max: resources(max),
    maxRatio: resources(maxRatio),
  };
  expect(breachByPod(limit, spec)).toBe(breach);
});

test('Pod Security judges only what is shown', () => {
  const securityContext = {
    allowPrivilegeEscalation: false,
    droppedCapabilities: ['ALL'],
    runAsNonRoot: true,
  };
  const hardened = { hostNetwork: true, containers: [container({ securityContext })] };
  expect(violationsOf('baseline', hardened)).toEqual(['host namespaces']);
  expect(violationsOf('restricted', hardened)).toEqual(['host namespaces', 'seccompProfile']);
  expect(violationsOf('restricted', spec)).toEqual([]);
});

test.each([
  [
    'exceeded quota: team, requested: pods=1, used: pods=9, limited: pods=9',
    { by: 'quota', name: 'team', excesses: [{ resource: 'pods', requested: '1', used: '9', hard: '9' }] },
  ],
  [
    'failed quota: team: must specify limits.cpu for: app; requests.memory for: app',
    { unstated: ['limits.cpu', 'requests.memory'] },
  ],
  [
    '[maximum cpu usage per Container is 1, but limit is 2, minimum memory usage]',
    { breach: 'maximum cpu usage per Container is 1, but limit is 2' },
  ],
  [
    'violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true, hostPID=true), privileged (container "a")',
    { level: 'baseline', violations: ['host namespaces', 'privileged'] },
  ],
  ['no PriorityClass with name high was found', { kind: 'PriorityClass', name: 'high' }],
  ['pod rejected: RuntimeClass "gvisor" not found', { kind: 'RuntimeClass', name: 'gvisor' }],
])('the refusal %s', (message, refusal) => {
  expect(refusalIn(`Error creating: pods "web-" is forbidden: ${message}`)).toMatchObject(refusal);
});
