// The HTML report in Chromium, offline. The editor's page is tried there too, with this file as its extension.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { writeFolder } from '../support/archives.mjs';
import { error, info, log, newCluster, record, ROOT, service, times } from '../support/logs.mjs';
import { HOSTILE, htmlOf, open, page, scratch } from './offline-browser.mjs';

const BAD_IMAGE =
  '"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with ErrImagePull: failed to pull image \\"r.example/web:2\\": not found" pod="shop/web-0"';

const installs = (dbSeconds) => [
  newCluster(),
  service(60, 'db/db'),
  service(70 + dbSeconds, 'shop/shop'),
  service(100 + dbSeconds, 'gauge/gauge'),
];
const GOOD = {
  'kube-apiserver.log': log(installs(10)),
  'kubelet.log': log(info(1, 'hello'), record('F', 9, 'no space left on device')),
};
const FAILED = {
  'kube-apiserver.log': log(installs(200)),
  'kubelet.log': log(
    info(1, 'hello'),
    info(199, `fetching https://bob:hunter2@r.example/ ${HOSTILE}`),
    times(10, (index) => error(200 + index * 10, BAD_IMAGE)),
    error(300, `odd ${HOSTILE}`, 'odd.go:1'),
  ),
};

const [good, failed] = [
  writeFolder(join(scratch, 'good'), GOOD),
  writeFolder(join(scratch, 'failed'), FAILED),
];
const html = htmlOf('report', failed, '--baseline', good);

const press = (name) => page.getByRole('button', { name }).first().press('Enter');

describe('the HTML report', () => {
  test('the keyboard leads from the cause to its records, and back', async () => {
    await open('report.html', html);
    assert.match(
      await page.locator('.answer .finding-row').first().innerText(),
      /r\.example\/web:2[^]*\bnew\b/,
    );
    await press('kubelet.log:3');
    assert.match(await page.locator('dialog .cited').innerText(), /^3\s+E0314 09:03:20.*ErrImagePull/);
    await page.keyboard.press('Escape');
    assert.equal(await page.locator(':focus').innerText(), 'kubelet.log:3');
    await press('Details');
    await press('kubelet.log:12');
    assert.match(await page.locator('dialog[open] .cited').innerText(), /^12\s+E0314 09:04:50/);
  });

  test('log text stays text, without its credentials', async () => {
    await open('report.html', html);
    await press('kubelet.log:3');
    const shown = await page.locator('dialog .record', { hasText: 'fetching' }).textContent();
    assert.ok(shown.endsWith(HOSTILE.replace('\u2028', '\ufffd')), shown);
    assert.equal(await page.locator('img, main script').count(), 0);
    assert.doesNotMatch(html, /hunter2/);
  });

  test('it shows the comparison and a lane for each component', async () => {
    await open('report.html', html);
    assert.match(await page.locator('.banner').innerText(), /db took 3 min 30 s, usually 20\.0 s/);
    assert.match(await page.locator('.both-timelines .row', { hasText: 'slower' }).innerText(), /^db\b/);
    assert.match(await page.locator('section', { hasText: 'that are gone' }).innerText(), /disk/i);
    assert.match(await page.locator('.new-messages').innerText(), /odd/);
    assert.deepEqual(
      (await page.locator('.lane-name text').allTextContents()).map((name) => name.split(' ')[0]),
      ['kubelet', 'kube-apiserver'],
    );
  });

  test('it zooms, and offers nothing that needs an editor', async () => {
    await open('report.html', html);
    await press('Zoom in');
    await page.getByRole('button', { name: 'Whole bundle' }).waitFor();
    assert.equal(await page.getByText(/^(Open .*records|Clear comparison|Statistics)$/).count(), 0);
  });

  test('at the width of a phone its words have room, and no label lies over a bar', async (context) => {
    await page.setViewportSize({ width: 375, height: 800 });
    context.after(() => page.setViewportSize({ width: 1280, height: 720 }));
    await open('report.html', html);
    const boxesOf = async (selector) => {
      const boxes = await page
        .locator(selector)
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      assert.notEqual(boxes.length, 0, selector);
      return boxes;
    };
    for (const { width } of await boxesOf('.cause .title, .effect .words, .new-messages .message'))
      assert.ok(width > 220);
    for (const { right } of await boxesOf('.finding-row *, .graph *, .row *, .timeline text'))
      assert.ok(right <= 375, `${right}`);
    const bars = await boxesOf('.phase .bar');
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    for (const label of await boxesOf('.phase text')) assert.ok(!bars.some((bar) => overlap(label, bar)));
  });

  test("it follows the reader's colour scheme", async () => {
    await open('report.html', html);
    const colours = [];
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      colours.push(
        await page.locator('html').evaluate((root) => globalThis.getComputedStyle(root).backgroundColor),
      );
    }
    assert.deepEqual(colours, ['rgb(255, 255, 255)', 'rgb(31, 31, 31)']);
  });
});

describe("the editor's page", () => {
  const { overview } = JSON.parse(/id="report">(.*?)<\/script>/s.exec(html)[1]);
  const buckets = [{ count: 600, perSecond: 10, failed: 60, p50Ms: 2, p99Ms: 48 }];
  const load = { startMs: overview.startMs, bucketMs: 60_000, buckets };
  const row = (client, count, maxMs) => ({ key: { client, verb: 'GET' }, count, p50Ms: 1, p99Ms: 2, maxMs });
  const rows = [row('kubelet', 9, 3), row(HOSTILE, 2, 1500)];
  const answer = { total: 11, rows, omitted: 0, fields: ['level', 'client', 'verb'] };
  const asset = (name) => pathToFileURL(join(ROOT, 'dist', name)).href;

  const post = (message) => page.evaluate((data) => globalThis.postMessage(data, '*'), message);
  const nextMessage = async (type) => {
    const take = (wanted) => globalThis.sent.splice(0).find((message) => message.type === wanted);
    return (await page.waitForFunction(take, type)).jsonValue();
  };
  async function openPanel() {
    await open(
      'panel.html',
      `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="${asset('overview.css')}"><main></main>
      <script>
        var sent = [];
        var acquireVsCodeApi = () => ({
          postMessage: (message) => sent.push(message),
          getState: () => JSON.parse(sessionStorage.state ?? 'null'),
          setState: (state) => (sessionStorage.state = JSON.stringify(state)),
        });
      </script>
      <script src="${asset('overview.js')}"></script>`,
    );
    await post({
      type: 'overview',
      name: 'failed',
      overview: { ...overview, load, goodRuns: { names: ['good'] } },
    });
  }

  test('evidence and the comparison lead to the editor', async () => {
    await openPanel();
    await page.getByText('Compared with good').waitFor();
    await press('kubelet.log:3');
    assert.deepEqual((await nextMessage('reveal')).spot, { path: 'kubelet.log', line: 2, character: 0 });
    await press('Open only these records');
    assert.deepEqual((await nextMessage('openRecords')).query, { newMessages: true });
    await press('Clear comparison');
    await nextMessage('clearComparison');
  });

  test('statistics follow the zoom, sort, open their records and survive a reload', async () => {
    await openPanel();
    await page.getByText('Requests, up to 10 a second; 429 and 5xx in red').waitFor();
    await press('Zoom in');
    await page.locator('summary').press('Enter');
    const { id, by, query } = await nextMessage('count');
    assert.deepEqual(
      [by, Object.keys(query)],
      [
        ['client', 'verb'],
        ['requests', 'since', 'until'],
      ],
    );
    await post({ type: 'statistics', id, answer });
    await press('max (ms)');
    const sorted = await nextMessage('count');
    assert.deepEqual(sorted.order, { column: 'maxMs', isAscending: false });
    await post({ type: 'statistics', id: sorted.id, answer: { ...answer, rows: rows.toReversed() } });
    await page.locator('tbody tr:first-child', { hasText: '1,500' }).waitFor();
    await page.locator('tbody button').first().press('Enter');
    assert.deepEqual((await nextMessage('openRecords')).query, { ...query, fields: rows[1].key });

    await page.locator('select').last().selectOption('level');
    await page.getByLabel('Requests only').uncheck();
    await openPanel();
    const again = await nextMessage('count');
    assert.deepEqual(
      [again.by, again.query],
      [['client', 'level'], { since: query.since, until: query.until }],
    );
    await post({ type: 'statistics', id: again.id, answer: 'The file has gone.' });
    await page.getByRole('status').getByText('The file has gone.').waitFor();
  });
});

describe('the timeline', () => {
  test('a process that starts just after a failed start is drawn', async () => {
    await open('sample.html', htmlOf('report', join(ROOT, 'samples/kube-apiserver.log')));
    assert.equal(await page.locator('.bar.run').count(), 3);
  });

  const sample = htmlOf('report', join(ROOT, 'samples/kube-apiserver.log'));

  async function openTimeline() {
    await open('sample.html', sample);
    await page.locator('.timeline').evaluate((timeline) => timeline.scrollIntoView());
  }

  test('dragging zooms', async () => {
    await openTimeline();
    const { x, y, width } = await page.locator('.timeline svg').boundingBox();
    await page.mouse.move(x + width * 0.3, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.4, y + 8, { steps: 4 });
    await page.mouse.up();
    await page.locator('.toolbar', { hasText: /^08:48:3\d.* to 08:48:\d\d/ }).waitFor();
  });

  test('a drag that starts on a mark zooms', async () => {
    await openTimeline();
    const { x, y, width, height } = await page
      .locator('.phase', { hasText: 'gatehouse' })
      .locator('rect')
      .first()
      .boundingBox();
    await page.mouse.move(x + 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    await page.mouse.up();
    await page.locator('.toolbar', { hasText: /^08:48:3[12].* to 08:48:4[12]/ }).waitFor();
  });

  test('the wheel and the keys zoom about the pointer', async () => {
    await openTimeline();
    const bar = page.locator('.phase', { hasText: 'certsmith' }).locator('rect').first();
    const { x, y } = await bar.boundingBox();
    const keepsItsPlace = async (zoom) => {
      const before = await page.locator('.toolbar .muted').innerText();
      await zoom();
      await page.locator('.toolbar .muted', { hasNotText: before }).waitFor();
      assert.ok(Math.abs((await bar.boundingBox()).x - x) < 6);
    };
    await page.mouse.move(x, y);
    await keepsItsPlace(async () => {
      await page.keyboard.down('Control');
      await page.mouse.wheel(0, -200);
      await page.keyboard.up('Control');
    });
    await keepsItsPlace(() => page.locator('.timeline').press('+'));
  });
});
