// What people paste into bug reports, and the captures of small clusters that they publish.
import { describe, expect, test } from 'vitest';
import { reportOfFiles } from '../support/bundles.mjs';
import { log, times } from '../support/logs.mjs';

const reportOn = (...lines) => reportOfFiles({ 'paste.txt': log(lines.flat()) });
const problemsOf = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');
const titlesOf = async (...lines) => problemsOf(await reportOn(...lines)).map(({ title }) => title);
const journal = (second, text) => `Mar 14 09:00:${String(second).padStart(2, '0')} cp-1 ${text}`;
const klog = (level, time, text) => `${level}0314 ${time}.000001       1 main.go:20] ${text}`;

test.each([
  [
    'kubeadm, without its last line',
    ["[kubelet-check] It seems like the kubelet isn't running or healthy.", '', 'Some advice follows'],
    /^kubelet is not running/,
  ],
  [
    "kubeadm's checks, the first first",
    [
      '[preflight] Some fatal errors occurred:',
      ...times(9, (at) => `\t[ERROR F]: /etc/kubernetes/${at} exists`),
    ],
    /checks: \/etc\/kubernetes\/0 exists; .* and 6 more$/,
  ],
  [
    'a message without its header',
    ['This is what I see', 'failed to find plugin "bridge" in path [/opt/cni/bin]', 'on both nodes'],
    /bridge/,
  ],
  [
    'an error with a few lines after it',
    ['ERROR open /data/keys: permission denied', 'INFO flushing metrics'],
    /permission denied/,
  ],
  [
    'a cancellation after what caused it',
    [
      'level=error msg="Helper failed" error="signal: killed"',
      'level=fatal msg="No agent" error="context canceled"',
    ],
    /signal: killed/,
  ],
  [
    'what failed, after why',
    ['ERROR Cannot write /data/lock: Read-only file system', 'FATAL Failed to initialize the cart store'],
    /Read-only file system/,
  ],
  [
    'a program that skips all its work',
    ['INFO skipping disk "sdb" because it is mounted', 'INFO no new disks to format'],
    /skipped its work: .*is mounted/,
  ],
  [
    'a condition whose message YAML folded',
    ["  - message: 'cannot bind the cart: the store", "      has no shelf'", '    reason: SyncError'],
    /the store has no shelf$/,
  ],
  [
    "a container's status in JSON",
    ['"lastState": {', '                "terminated": {', '                    "reason": "OOMKilled"'],
    /for its memory/,
  ],
  [
    'a condition in JSON',
    ['{', '  "message": "The cart has no shelf",', '  "reason": "Stalled"', '}'],
    /The cart has no shelf$/,
  ],
  ['a record in bold', ['**2025-03-14 09:00:00 ERROR No cart**'], /: No cart$/],
  ['a record in backticks', ['It says', '`level=error msg="No cart"`', 'and stops'], /: No cart$/],
  [
    "kubectl's answer about a container that waits",
    ['Error from server (BadRequest): container "a" in pod "b" is waiting to start: PodInitializing'],
    /PodInitializing/,
  ],
  [
    'an error that nothing shows to be over',
    ['2025-03-14 09:00:00 ERROR No cart 7', '2025-03-14 09:00:30 INFO Syncing'],
    /No cart 7/,
  ],
  [
    "a tool's reason among its output",
    ['+ addshelf a', 'addshelf: Shelf already exists.', 'done'],
    /already exists/,
  ],
  ['a signal', ['INFO Working', 'got signal SIGSEGV', '#0 0x55aa in pack()'], /SIGSEGV/],
  [
    "a panic with only a command's status",
    ['seed: unable to lock the table', 'panic: exit status 2'],
    /lock the table/,
  ],
  [
    "an error before a CI step's exit code",
    ['Error: the chart has no values', 'Error: Process completed with exit code 1.'],
    /no values/,
  ],
  [
    "a cloud's error, without its ids",
    ['ERROR create failed: Code=Full, Message=The zone has no room, Ids=[a] (RequestId: 7, Retry: no)'],
    /: The zone has no room$/,
  ],
  [
    'a journal that is newest first',
    [journal(9, 'shop[7]: ERROR No shelf, exiting'), journal(1, 'shop[7]: ERROR No cache yet')],
    /No shelf/,
  ],
  [
    'a system error, with the words that name its file',
    [
      `FATAL check: ran [${'--flag '.repeat(15)}], stderr, sh: cannot run iscsiadm: No such file or directory`,
    ],
    /iscsiadm: No such file/,
  ],
  [
    'an error that goes on in plain text',
    ['ERROR: cannot dial the store.', 'Is it up?', 'dial tcp db:5432: connection refused', 'Bye then all'],
    /refuses connections|connection refused/,
  ],
  [
    'a record inside a record',
    ['{"level":"info","msg":"record","record":{"error_severity":"FATAL","message":"no role cart"}}'],
    /no role cart/,
  ],
  [
    'a reason in place of an error',
    ['{"level":"error","msg":"Sync failed","reason":"no such cart"}'],
    /no such cart/,
  ],
  [
    'a refused structure, by its field',
    [
      `The Job "seed" is invalid: spec.template: Invalid value: core.Pod{${'Name:"", '.repeat(60)}}: field is immutable`,
    ],
    /^Job seed cannot be updated: its spec.template/,
  ],
  [
    "the firewall's drops on the pod network",
    [journal(1, 'kernel: [UFW BLOCK] IN=cni0 OUT= SRC=10.42.0.4')],
    /firewall .*cni0/,
  ],
  [
    "an Ansible task's result, among Molecule's lines",
    [
      'TASK [web : Seed] ****',
      'fatal: [a]: FAILED! => {"msg": "No cart"}',
      'CRITICAL Ansible return code was 2',
    ],
    /^Task "web : Seed" failed/,
  ],
])('%s', async (_, lines, title) => expect(await titlesOf(lines)).toEqual([expect.stringMatching(title)]));

test.each([
  [['ERROR dial tcp db:5432: i/o timeout', 'INFO connected to db']],
  [['2025-03-14 09:00:00 ERROR No cart 7', '2025-03-14 09:01:00 INFO Sync completed']],
  [['2025-03-14 09:00:00 ERROR No cart 7', '2025-03-14 09:05:00 INFO Syncing']],
  [['INFO skipping step 1 because it is already applied', 'INFO no new steps to apply']],
  [[journal(1, 'kernel: [UFW BLOCK] IN=eth0 OUT= SRC=198.51.100.7')]],
  [[journal(1, 'kernel: init failed to start within 10 s'), journal(2, 'kernel: invalid length')]],
  [
    times(4, (at) => [
      `2025/03/14 09:00:0${at} GET / from 10.0.0.1:`,
      `2025/03/14 09:00:0${at} Listing carts`,
    ]).flat(),
  ],
])('%j is no problem', async (lines) => expect(await titlesOf(lines)).toEqual([]));

test("an Ansible result that a terminal wrapped gives its command's error", async () => {
  const report = await reportOn(
    'fatal: [a]: FAILED! => {"msg": "non-zero return code", "stderr": "the tok',
    'en is too short", "stdout": ""}',
  );
  expect(report.findings).toMatchObject([
    { title: 'An Ansible task failed', reason: 'the token is too short' },
  ]);
});

describe("systemd's word on a unit", () => {
  const exit = (second, status) =>
    journal(second, `systemd[1]: kubelet.service: Main process exited, code=exited, status=${status}`);

  test('is the finding where the unit says nothing', async () => {
    expect(await titlesOf(exit(1, '203/EXEC'), exit(11, '203/EXEC'))).toEqual([
      expect.stringMatching(/^kubelet .*cannot be executed/),
    ]);
  });

  test('adds nothing to its own death', async () => {
    const death = journal(1, `kubelet[7]: ${klog('F', '09:00:01', 'no cart')}`);
    expect(await titlesOf(death, exit(1, '1/FAILURE'))).toEqual([expect.stringMatching(/no cart/)]);
  });
});

describe('rows of Events with only ages', () => {
  const scheduled = 'Normal  Scheduled  3m  default-scheduler  Successfully assigned shop/web-0 to n-1';
  const backOff = (age) =>
    `Warning  BackOff  ${age} (x9 over 50m)  kubelet  Back-off restarting failed container`;

  test('show what has passed and what goes on', async () => {
    const report = await reportOn(
      'Warning  FailedScheduling  4m  default-scheduler  0/1 nodes are available: 1 Insufficient cpu.',
      scheduled,
      backOff('20s'),
    );
    expect(report.verdict.state).toBe('failing');
    expect(problemsOf(report).map(({ rule }) => rule)).toEqual(['container-crash-loop']);
  });

  test('do not say that an old warning goes on', async () => {
    expect((await reportOn(backOff('40m'))).verdict.state).toBe('problems');
  });

  test("give a probe's kill without its warnings", async () => {
    const kill =
      'Normal  Killing  1m (x3 over 2m)  kubelet  Container web failed liveness probe, will be restarted';
    expect(await titlesOf(scheduled, kill)).toEqual(['Pod shop/web-0 fails its liveness probe']);
  });
});

describe('minikube logs', () => {
  const containers = (name) => [
    '==> container status <==',
    'CONTAINER       IMAGE           CREATED       STATE     NAME   ATTEMPT   POD ID',
    `bbbbbbbbbbbbb   0123456789abc   2 hours ago   Running   ${name}   2         ccccccccccccc`,
    `aaaaaaaaaaaaa   0123456789abc   2 hours ago   Exited    ${name}   1         ccccccccccccc`,
  ];

  test("an attempt's death is past once the runtime shows that the next has stayed up", async () => {
    const report = await reportOn(
      containers('cart'),
      ['==> cart [aaaaaaaaaaaa] <==', 'panic: no cart'],
      ['==> cart [bbbbbbbbbbbb] <==', klog('I', '09:00:00', 'Syncing')],
    );
    expect(report.findings).toMatchObject([{ rule: 'go-panic', ongoing: false }]);
  });

  test.each([
    [3, '09:20:00', 1],
    [3, '11:00:00', 0],
    [1, '09:20:00', 0],
  ])(
    '%i slow writes from 09:00 on a ready node, collected at %s, give %i warnings',
    async (writes, end, count) => {
      const titles = await titlesOf(
        ['==> describe nodes <==', 'Name:  minikube', 'Roles:  control-plane', 'Conditions:'],
        ['  Type    Status  Reason        Message', '  ----    ------  ------        -------'],
        ['  Ready   True    KubeletReady  kubelet is posting ready status', ''],
        '==> etcd [aaaaaaaaaaaa] <==',
        '{"level":"info","ts":"2025-03-14T08:00:00Z","msg":"compact tree index"}',
        times(
          writes,
          (at) => `{"level":"warn","ts":"2025-03-14T09:0${at}:00Z","msg":"slow fdatasync","took":"1.4s"}`,
        ),
        `{"level":"info","ts":"2025-03-14T${end}Z","msg":"compact tree index"}`,
      );
      expect(titles).toHaveLength(count);
    },
  );

  test('the error of a command that minikube tried is not its own', async () => {
    const titles = await titlesOf(
      klog('I', '09:00:00', 'Setting OutFile to fd 1 ...'),
      klog('I', '09:00:01', 'not recommending "podman": exit status 125: Cannot connect'),
      'Error: unable to connect to Podman socket',
      klog('I', '09:00:02', 'Picked: docker'),
    );
    expect(titles).toEqual([]);
  });

  test('an error that quotes a whole document gives the words before it', async () => {
    const exit = klog(
      'W',
      '09:00:00',
      'X Exiting due to GUEST_START: cannot decode the profile: apiVersion: v1',
    );
    expect(await titlesOf(exit, 'users:', '- name: a')).toEqual([
      expect.stringMatching(/decode the profile$/),
    ]);
  });

  test("minikube's own clock, in an unknown zone, does not end what the kubelet still retries", async () => {
    const failure = (time) =>
      `Mar 14 ${time} minikube kubelet[7]: ${klog('E', time, '"Error syncing pod, skipping" err="ImagePullBackOff: Back-off pulling image \\"web\\"" pod="shop/web-0"')}`;
    const report = await reportOn(
      ['==> Last Start <==', klog('I', '09:55:00', 'Setting OutFile to fd 1 ...')],
      ['==> kubelet <==', failure('09:45:00'), failure('09:45:15'), failure('09:45:30')],
    );
    expect(report.verdict.state).toBe('failing');
  });
});

describe('of the errors that a program ends on, the reason is', () => {
  const reasonOf = async (...lines) => problemsOf(await reportOn(...lines))[0]?.reason;

  test.each([
    [
      'the first that says something, where the last says nothing',
      [
        'ERROR Failed to start the server',
        'ERROR No key was given',
        'ERROR The store is unusable',
        'ERROR Exiting Shop.',
      ],
      /^No key was given/,
    ],
    [
      'a refused login, and not what went wrong for lack of it',
      [
        'ERROR password authentication failed for user "shop"',
        'INFO Stopping',
        'FATAL The dialect cannot be null',
      ],
      /authentication failed/,
    ],
    [
      'not one that it got over',
      [
        'ERROR dial tcp db:5432: connection refused',
        'INFO connected to db',
        'FATAL The dialect cannot be null',
      ],
      /dialect/,
    ],
    [
      "the output that follows a command's exit status",
      ['ERROR: cannot create the node: exit status 125', 'Output: Bind failed: port is already allocated'],
      /already allocated/,
    ],
    [
      'found before a shutdown with steps of any wording',
      ['ERROR No lock file, terminating', 'INFO Shutting down', 'INFO Dropping the cache', 'INFO Exiting'],
      /^No lock file/,
    ],
    [
      "found before PostgreSQL's detail",
      ['FATAL:  the files are incompatible', 'DETAIL:  They are of version 14.'].map(
        (line) => `2025-03-14 09:00:00.000 UTC [1] ${line}`,
      ),
      /incompatible/,
    ],
    [
      'the first exception of a traceback that is cut short',
      [
        ...[
          'Traceback (most recent call last):',
          '  File "a.py", line 1, in run',
          'db.NoColumn: no cart.size',
        ],
        ...[
          'LINE 1: select size',
          '',
          'The above exception was the direct cause of the following exception:',
        ],
        ...['', 'Traceback (most recent call last):', '  File "b.py", line 2, in serve'],
      ],
      /no cart\.size/,
    ],
  ])('%s', async (_, lines, reason) => expect(await reasonOf(lines)).toMatch(reason));

  test('quoted under the exit that systemd saw', async () => {
    const titles = await titlesOf(
      journal(1, 'containerd[7]: cannot read /etc/shop.toml: bad token'),
      journal(1, 'systemd[1]: containerd.service: Main process exited, code=exited, status=1/FAILURE'),
    );
    expect(titles).toEqual([expect.stringMatching(/^containerd exited .*bad token$/)]);
  });
});

test.each([
  [
    'indented as Markdown',
    ['    $ kubectl apply -f a.yaml', '    error: no objects passed to apply'],
    /no objects/,
  ],
  [
    "of a container's state",
    ['    Last State:     Terminated', '      Reason:       OOMKilled'],
    /for its memory/,
  ],
  [
    'of a listed Event about a sandbox',
    ['2m  Warning  FailedCreatePodSandBox  pod/web-0  Failed to create pod sandbox: no runtime for "gpu"'],
    /^Pod web-0 cannot be brought up: .*no runtime for "gpu"/,
  ],
  [
    'of an Event that no rule knows',
    ['40m  Warning  NoCart  cart/main  the cart is gone'],
    /the cart is gone/,
  ],
  [
    "of the attacher's info records",
    [klog('I', '09:00:00', 'Error processing "csi-1": failed to attach: no disk')],
    /no disk/,
  ],
])('a paste %s', async (_, lines, title) =>
  expect(await titlesOf(lines)).toEqual([expect.stringMatching(title)]),
);

test("an API server that refuses on its own node follows from that node's runtime", async () => {
  const report = await reportOn(
    ['09:00:00', '09:00:40'].flatMap((time) => [
      klog('E', time, 'Get "https://localhost:8443/api/v1/nodes": dial tcp: connection refused'),
      klog('E', time, 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock'),
    ]),
  );
  expect(report.verdict.headline).toMatch(/Docker daemon/);
});

test("pods' rows need no header, and do not pass for all the pods that there are", async () => {
  const report = await reportOn(
    'shop   web-0   0/1   CrashLoopBackOff   25 (32s ago)   2h',
    'shop   db-0    1/1   Running            0              2h',
    '',
    klog('E', '09:00:00', '"Error syncing pod, skipping" err="ErrImagePull: not found" pod="shop/cart-0"'),
  );
  expect(report.verdict.headline).toMatch(/shop\/web-0 keeps crashing/);
  expect(report.findings.find(({ rule }) => rule === 'image-pull-failed').ongoing).not.toBe(false);
});

test.each([
  ['exec /app: exec format error', /built for the node's processor/],
  ["mkdir: cannot create directory '/data': Permission denied", /fsGroup/],
])('the next step after "%s" suits the failure', async (line, step) => {
  expect(JSON.stringify((await reportOn(line)).findings[0])).toMatch(step);
});

test("Helm's status is a finding only for a release that is not deployed", async () => {
  const status = (word) => titlesOf('NAME: web', 'NAMESPACE: shop', `STATUS: ${word}`);
  expect(await status('pending-install')).toEqual(['Helm release shop/web is still pending-install']);
  expect(await status('deployed')).toEqual([]);
});

test("Alembic's revision is no password", async () => {
  expect(await titlesOf("ERROR No revision identified by 'ab12cd'")).toEqual([
    expect.stringMatching(/ab12cd/),
  ]);
});

test('a log without a name, beside the only pod that crashes, says why', async () => {
  const report = await reportOn(
    'web-0   0/1   CrashLoopBackOff   6   13m',
    '',
    'ERROR The cart has no shelf',
  );
  expect(report.verdict.headline).toMatch(/web-0 keeps crashing.*no shelf/);
});
