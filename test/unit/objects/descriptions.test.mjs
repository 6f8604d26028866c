import { expect, test } from 'vitest';
import { readObjects } from '../../support/objects.mjs';

const read = (text) => readObjects('objects', text);

const POD = `Name:         db-0
Namespace:    shop
Node:         n1/192.0.2.1
Start Time:   Fri, 14 Mar 2025 10:00:00 +0100
Labels:       app=db
              tier=back
Annotations:  Status: hidden
              Reason: hidden
Status:       Terminating (lasts 3m)
IP:           10.0.0.2
IPs:
  IP:           10.0.0.3
Controlled By:  StatefulSet/db
Init Containers:
  setup:
    Container ID:  containerd://ab12
    Image:         setup:1
    Args:
      State: hidden
    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       Error
      Message:      starting
Error: no such host

      Exit Code:    1
      Finished:     Fri, 14 Mar 2025 10:01:00 +0100
    Ready:          False
    Restart Count:  3
    Environment:
      Message:  hidden
Containers:
  db:
    State:          Waiting
Conditions:
  Type              Status
  Initialized       False
  Ready             False
Events:
  Type     Reason     Age                From         Message
  ----     ------     ----               ----         -------
  Warning  Unhealthy  6s (x4 over 2m5s)  kubelet, n1  Probe failed: one
two
  Normal  Scheduled  <unknown>    Assigned to n1
`;

test('a described pod gives its status, its containers and its Events', () => {
  const { said, records } = read(POD);
  expect(said).toEqual([
    'I0314 09:00:00.000000] "Pod status" pod="shop/db-0" node="n1" ready=false owner="StatefulSet/db" labels="app=db,tier=back" ip="10.0.0.2" deleted=true reason="ContainersNotInitialized"',
    'I0314 09:01:00.000000] "Container status" pod="shop/db-0" container="setup" init=true image="setup:1" containerID="ab12" ready=false restarts=3 state="waiting" reason="CrashLoopBackOff" lastReason="Error" lastExitCode=1 lastMessage="starting\\nError: no such host"',
    'I0314 09:00:00.000000] "Container status" pod="shop/db-0" container="db" state="waiting"',
    '"Event occurred" object="shop/db-0" kind="Pod" type="Warning" reason="Unhealthy" from="kubelet" count=4 message="Probe failed: one\\ntwo"',
    '"Event occurred" object="shop/db-0" kind="Pod" type="Normal" reason="Scheduled" count=1 message="Assigned to n1"',
  ]);
  expect(records.map(({ line, endLine }) => `${line}-${endLine}`)).toEqual([
    '0-38',
    '14-31',
    '33-34',
    '42-43',
    '44-44',
  ]);
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a fence and prose', (text) => `It fails:\n\`\`\`\n${text}\`\`\`\nAny idea?`],
  ['colours', (text) => text.replace(/^\w+:/gm, '\u001b[1m$&\u001b[0m')],
  ['no-break spaces', (text) => text.replaceAll(' ', '\u00a0')],
])('a description is read with %s', (_, paste) => expect(read(paste(POD)).said).toEqual(read(POD).said));

test('descriptions may follow each other', () => {
  expect(read(`${POD}\n\n${POD}`).said).toEqual([...read(POD).said, ...read(POD).said]);
});

test("a template's containers do not make a pod", () => {
  const { said } = read(`Name:         db-5d9c
Namespace:    shop
Pods Status:  0 Running / 0 Waiting
Pod Template:
  Containers:
   db:
    Image:  db:1
Events:
  Warning  FailedCreate  3s  replicaset-controller  Error creating: denied
`);
  expect(said).toEqual([
    '"ReplicaSet" object="shop/db-5d9c" view="description"',
    '"Event occurred" object="shop/db-5d9c" kind="ReplicaSet" type="Warning" reason="FailedCreate" from="replicaset-controller" count=1 message="Error creating: denied"',
  ]);
});

test('a described Secret gives nothing', () => {
  expect(read('Name:  admin\nType:  Opaque\n\nData\n====\ntoken:  hidden\n').said).toEqual([]);
});
