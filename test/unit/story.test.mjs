import { describe, expect, test } from 'vitest';
import { compileQuery } from '../../server/src/features/query/query';
import { mentions, parseTarget } from '../../server/src/features/query/story/mentions';
import { nameAt } from '../../server/src/features/query/story/name-at';
import { scanRecords } from '../../server/src/scan/scanner';
import { modelOf } from '../support/analyse.mjs';
import { error, info, log, times } from '../support/logs.mjs';

const [UID, OTHER_UID] = ['0c00791e-83e6-440a-babf-ce39684809cf', '31383e2b-8f68-40ca-9b6c-95073e98db0d'];
const [SANDBOX, CONTAINER, OTHER] = ['a1', 'b2', 'c3'].map((pair) => pair.repeat(32));

function storyOf(about, lines) {
  const text = log(lines);
  const { firstPass, includes } = compileQuery({ about }, modelOf(text));
  const records = scanRecords(text);
  records.forEach(firstPass);
  return records.filter(includes).map(({ message }) => message);
}

/** The messages that begin with `+` are the story, and those that begin with `-` are not. */
function check(about, ...marked) {
  const lines = marked.map((message, second) => info(second, message.slice(2)));
  expect(storyOf(about, lines)).toEqual(marked.filter(([mark]) => mark === '+').map((one) => one.slice(2)));
}

describe('a name', () => {
  test.each([
    `web-1_shop(${UID})`,
    'pod="shop/web-1"',
    '{Name:web-1,Uid:1,Namespace:shop,}',
    'PUT /api/v1/namespaces/shop/pods/web-1/status',
    'PUT /pods/web-1/status',
    'key /registry/pods/shop/web-1',
    `/var/log/pods/shop_web-1_${UID}/web/0.log`,
    'pod/web-1 deleted',
    'Created pod: web-1.',
    'fieldSelector=metadata.name%3Dweb-1&limit=500',
    String.raw`pods:\nweb-1`,
    'event shop/web-1.17a8b3c4d5e6f708',
    'https://web-1.shop.svc:443/',
    'lookup web-1.web.shop.svc.cluster.local',
    'staging/web-1 and shop/web-1',
  ])('is found in %s', (text) => {
    expect(['web-1', 'shop/web-1'].map((name) => mentions(text, parseTarget(name)))).toEqual([true, true]);
  });

  test.each(['web-10', 'web-1-abcde', 'my-web-1', 'cobweb-1', 'web-1.go:20', 'web-1.example.com'])(
    'is not %s',
    (text) => {
      expect(mentions(`about ${text} today`, parseTarget('web-1'))).toBe(false);
    },
  );

  test.each([
    'pod="staging/web-1"',
    `web-1_staging(${UID})`,
    '{Name:web-1,Uid:1,Namespace:staging,}',
    'podNamespace="staging" podName="web-1"',
    '{"name":"web-1","namespace":"staging"}',
    'GET /api/v1/namespaces/staging/pods/web-1',
    `/var/log/pods/staging_web-1_${UID}`,
    'https://web-1.staging.svc:443/',
  ])('has a namesake in %s', (text) => {
    expect(['web-1', 'shop/web-1'].map((name) => mentions(text, parseTarget(name)))).toEqual([true, false]);
  });

  test.each([
    ['nginx:1.27', 'docker.io/library/nginx:1.27', true],
    ['docker.io/library/nginx:1.27', 'nginx:1.27', true],
    ['docker.io/library/nginx', 'nginx:1.27', true],
    ['nginx', 'docker.io/library/nginx:latest', true],
    ['nginx:latest', 'nginx', true],
    ['bitnami/redis', 'docker.io/bitnami/redis:7', true],
    ['docker.io/bitnami/redis:7', 'bitnami/redis:7', true],
    ['r.example:5000/a/b:2', 'docker://r.example:5000/a/b:2', true],
    ['bitnami/redis', 'docker.io/library/redis:7', false],
    ['nginx:latest', 'nginx:1.27', false],
    ['nginx:1.27', 'nginx:1.27.3', false],
    ['nginx:1.27', 'nginx:1.27-alpine', false],
    ['nginx:1.27', 'quay.io/acme/nginx:1.27', false],
  ])('the image %s in %s: %s', (name, image, isFound) => {
    expect(mentions(`Pulling image "${image}"`, parseTarget(name))).toBe(isFound);
  });

  test.each(['', 'two words', '/'])('"%s" is refused', (name) => {
    expect(() => parseTarget(name)).toThrow('is not a name');
  });
});

describe('ids', () => {
  test('lead from a name to its sandbox and its containers, whichever is logged first', () => {
    check(
      'web-1',
      `+ StartContainer for "${CONTAINER}"`,
      `+ CreateContainer within sandbox "${SANDBOX}" for &ContainerMetadata{Name:web,} returns container id "${CONTAINER}"`,
      `+ RunPodSandbox for &PodSandboxMetadata{Name:web-1,Uid:${UID},Namespace:shop,Attempt:0,} returns sandbox id "${SANDBOX}"`,
      `+ removing ${CONTAINER.slice(0, 12)} and ${OTHER}`,
      `+ removing ${CONTAINER.slice(0, 13)}`,
      `+ oom in kubepods-burstable-pod${UID.replaceAll('-', '_')}.slice`,
      `- StartContainer for "${OTHER}"`,
      `- StartContainer for "${CONTAINER.slice(0, 12)}${OTHER.slice(12)}"`,
    );
  });

  test.each([
    `"Killing container" pod="shop/web-1" podUID="${UID}" containerID="containerd://${CONTAINER}"`,
    `"SyncLoop (PLEG): event for pod" pod="shop/web-1" event={"ID":"${UID}","Type":"ContainerDied","Data":"${CONTAINER}"}`,
    `SyncLoop (PLEG): "web-1_shop(${UID})", event: &pleg.PodLifecycleEvent{ID:"${UID}", Type:"ContainerDied", Data:"${CONTAINER}"}`,
    `RunPodSandbox for name:"web-1"  uid:"${UID}"  namespace:"shop" returns sandbox id "${CONTAINER}"`,
    `Created container ${CONTAINER}: shop/web-1/web`,
  ])('are learnt from %s', (tie) => {
    check('shop/web-1', `+ ${tie}`, `+ shim disconnected id=${CONTAINER}`);
    check(
      'staging/web-1',
      '+ "Added" pod="staging/web-1"',
      `- ${tie}`,
      `- shim disconnected id=${CONTAINER}`,
    );
  });

  test('do not pass from one pod to another that the record names', () => {
    check(
      'web-1',
      `+ SyncLoop (ADD, "api"): "web-1_shop(${UID}), db-0_shop(${OTHER_UID})"`,
      `+ "Preempting" pod="shop/db-0" podUID="${OTHER_UID}" containerID="${OTHER}" victim="shop/web-1"`,
      `+ cleaned up ${UID}`,
      `- cleaned up ${OTHER_UID}`,
      `- stopped ${OTHER}`,
    );
  });

  test("of a node's pods are not the node's", () => {
    check('cp-1', `+ "Bound" pod="shop/web-1" podUID="${UID}" node="cp-1"`, `- cleaned up ${UID}`);
  });
});

describe('an entity', () => {
  test.each([
    [
      'Pod/shop/web',
      'pod="shop/web"',
      `web_shop(${UID})`,
      'PUT /api/v1/namespaces/shop/pods/web',
      'object="shop/web" kind="Pod"',
    ],
    [
      'svc/web',
      'service="shop/web"',
      'https://web.shop.svc/',
      'endpoints="shop/web"',
      'no endpoints for service "web"',
    ],
    ['deployment.apps/shop/web', 'deployment="shop/web"', 'object="shop/web" kind="Deployment"'],
  ])('%s has none of the records of a namesake of another kind', (about, ...own) => {
    const others = [
      'secret "web" not found',
      'container="web"',
      'object="shop/web" kind="Job"',
      'GET /namespaces/shop/configmaps/web',
    ];
    check(about, ...own.map((one) => `+ ${one}`), ...others.map((one) => `- ${one}`));
  });

  test('a pod that says its own name does not mean its namesake', () => {
    const lines = ['shop', 'staging'].map(
      (one) => `[pod/${one}/web-1/web] ${info(1, `web-1 is up, says one in ${one}`)}`,
    );
    expect(storyOf('Pod/shop/web-1', lines)).toEqual(['web-1 is up, says one in shop']);
  });

  test('a mistyped name gets the nearest', () => {
    const lines = ['web-1', 'db-0'].map((pod) => `[pod/shop/${pod}/app] ${info(1, 'up')}`);
    expect(() => storyOf('wbe-1', lines)).toThrow('Did you mean Pod/shop/web-1?');
  });
});

test("of a pod's own output, only its complaints and its end belong to its story", () => {
  const lines = times(
    30,
    (second) => `[pod/web-1/web] ${(second === 3 ? error : info)(second, `step ${second}`)}`,
  );
  expect(storyOf('web-1', lines)).toEqual(['step 3', ...times(10, (index) => `step ${index + 20}`)]);
});

test.each([
  ['pod="shop/we$0b-1" podUID="1"', 'shop/web-1'],
  ['pod="sh$0op/web-1"', 'shop/web-1'],
  [`Error syncing "we$0b-1_shop(${UID})"`, 'shop/web-1'],
  ['{Name:web-1$0,Uid:1}', 'web-1'],
  ['URI="/api/v1/namespaces/shop/pods/w$0eb-1/status"', 'shop/web-1'],
  ['URI="/api/v1/nodes/c$0p-1?timeout=10s"', 'cp-1'],
  ['Post "https://ad$0mit.acme.svc:443/"', 'acme/admit'],
  ['[pod/we$0b-1/web] hello', 'web-1'],
  ['[node/c$0p-1/kubelet] hello', 'cp-1'],
  [String.raw`image \"registry.example/cert$0smith:2\": not found`, 'registry.example/certsmith:2'],
  ['pulled ngi$0nx:1.27.', 'nginx:1.27'],
  ['node="ip-10-0-0-1.ec2.int$0ernal"', 'ip-10-0-0-1.ec2.internal'],
  ['I0314 09:0$00:00.000001       1 main.go:20] hello', undefined],
  ['I0314 09:00:00.000001   $0    1 main.go:20] hello', undefined],
  ['I0314 09:00:00.000001       1 ma$0in.go:20] hello', undefined],
])('the name at the cursor in %s is %s', (marked, name) => {
  expect(nameAt(marked.replace('$0', ''), marked.indexOf('$0'))).toBe(name);
});
