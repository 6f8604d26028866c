// A story is about one thing in the cluster: all of its records in time order, and no other's.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeFolder } from '../../support/archives.mjs';
import { list, pod } from '../../support/cluster.mjs';
import { error, info, log, times } from '../../support/logs.mjs';
import { FAILED, PULL } from '../../support/runs.mjs';
import {
  activeTab,
  answer,
  clickButtonOf,
  cursorOn,
  notification,
  openBundle,
  pick,
  runCommand,
  tab,
  textWith,
  titled,
  treeRow,
} from '../screen.mjs';
import { folder } from '../session.mjs';

const DESCRIBED = `Name:             db-0
Namespace:        shop
Node:             cp-1/192.0.2.10
Start Time:       Fri, 14 Mar 2025 09:00:24 +0000
Status:           Pending
Containers:
  db:
    Image:          r.test/db:1
    State:          Waiting
      Reason:       ContainerCreating
    Ready:          False
    Restart Count:  0
Events:
  Type     Reason       Age                From               Message
  ----     ------       ----               ----               -------
  Normal   Scheduled    49s                default-scheduler  Successfully assigned shop/db-0 to cp-1
  Warning  FailedMount  17s (x7 over 49s)  kubelet            MountVolume.SetUp failed for volume "key" : secret "db-key" not found
`;

test("a finding's story is of the pod that suffers, from every log, and has nothing of a namesake", async () => {
  const failing = (name) => times(3, (minute) => error(minute * 60, `fail to sync ${name}: no volume`));
  writeFolder(join(folder, 'namesakes'), {
    'pods.json': list(
      ...['shop/web-0', 'blog/web-0', 'disks/manager-0'].map((name) => pod(name, { ready: true })),
    ),
    'pods/disks_manager-0_c997/manager/0.log': log(failing('shop/web-0'), info(130, 'synced blog/web-0')),
    'pods/shop_web-0_a111/web/0.log': log(info(1, 'selling')),
    'pods/blog_web-0_b222/web/0.log': log(info(1, 'posting')),
  });
  await openBundle('namesakes');
  await clickButtonOf(treeRow(/^Pod manager-0/), 'Show Story');
  await titled('Show Story');
  await pick('', 'shop/web-0');
  await activeTab('namesakes (about web-0)').waitFor();
  const story = await textWith(/selling/);
  assert.equal(story.match(/fail to sync shop/g).length, 3);
  assert.doesNotMatch(story, /blog|posting/);
});

test('Events that give only their age come after their pod was created, in its story and its finding', async () => {
  const created =
    '"Event occurred" object="shop/db" kind="StatefulSet" reason="SuccessfulCreate" message="Created pod: db-0"';
  writeFolder(join(folder, 'described'), {
    'kube-controller-manager.log': log(info(0, 'started'), info(24, created), info(40, 'still here')),
    'objects/namespaced/shop/pods/db-0.txt': DESCRIBED,
  });
  const overview = await openBundle('described');
  await overview.locator('.answer .cause', { hasText: /db-key.*since 09:00:24/ }).waitFor();
  await clickButtonOf(treeRow('Pod db-0'), 'Show Story');
  assert.match(await textWith(/FailedMount/), /SuccessfulCreate.*Scheduled.*FailedMount/);
});

test('a story follows a file that changes, with a notice', async () => {
  writeFolder(join(folder, 'changing'), FAILED);
  const overview = await openBundle('changing');
  await clickButtonOf(treeRow('Image hook:2'), 'Show Story');
  await titled('Show Story');
  await pick('', 'acme/hook-');
  await activeTab(/^changing \(about hook-/).waitFor();
  await textWith(/kubelet.*E0314 09:00:12/);

  writeFileSync(join(folder, 'changing/kubelet.log'), log(PULL.replace('09:00:12', '09:00:13')));
  await textWith(/kubelet.*E0314 09:00:13/);
  await treeRow('kubelet.log changed').waitFor();
  await overview.getByRole('button', { name: 'kubelet.log:1', exact: true }).first().click();
  await activeTab('kubelet.log').waitFor();
  await cursorOn(1);
});

test('a mistyped name gets a message, and no empty story', async () => {
  await openBundle('red');
  await runCommand('klog: Show Story');
  await titled('Show Story');
  await answer('acme/hok-6b558d9c7f-x2x4z');
  await notification('hook-6b558d9c7f-x2x4z');
  assert.equal(await tab('(about').count(), 0);
});
