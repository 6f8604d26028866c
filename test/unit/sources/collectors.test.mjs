import { basename } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readBundle } from '../../../server/src/model/read-bundle';
import { LINE } from '../../support/archives.mjs';
import { folderOf, list, POD } from '../../support/listing.mjs';

const journalLine = (second) => {
  const time = `09:00:${String(second).padStart(2, '0')}`;
  return `Mar 14 ${time} n1 kubelet[7]: I0314 ${time}.000001       7 a.go:1] hello ${second}\n`;
};
const journal = (...seconds) => seconds.map(journalLine).join('');

async function readNode(files) {
  const entries = Object.entries(files).map(([name, text]) => [`nodes/n1/logs/${name}`, text]);
  const bundle = await readBundle([folderOf(Object.fromEntries(entries))]);
  onTestFinished(bundle.dispose);
  return { count: bundle.model.totals.count, paths: bundle.files.map(({ path }) => basename(path)) };
}

describe('Longhorn', () => {
  test('a newest-first journal is a copy of the syslog', async () => {
    expect(await readNode({ syslog: journal(1, 2, 3), 'kubelet.log': journal(3, 2, 1) })).toEqual({
      count: 3,
      paths: ['syslog'],
    });
  });

  test('what the syslog lacks is kept', async () => {
    const { count } = await readNode({ syslog: journal(2, 3, 4), 'kubelet.log': journal(5, 4, 3, 2, 1) });
    expect(count).toBe(5);
  });

  test('a journal is turned round by its entries', async () => {
    const entries = [1, 2, 3].map((second) => `${journalLine(second)}${'    more\n'.repeat(12_000)}`);
    const files = { 'nodes/n1/logs/kubelet.log': entries.toReversed().join('') };
    expect(await list(folderOf(files))).toMatchObject({
      paths: ['nodes/n1/logs/kubelet.log (reversed)'],
      texts: [entries.join('')],
    });
  });

  test.each(['', '-- Logs begin at Fri 2025-03-14 09:00:00 UTC. --\n'])(
    'an empty journal is no log: %j',
    async (top) => {
      expect((await list(folderOf({ 'k3s.log': `${top}-- No entries --\n` }))).reasons).toEqual({
        'k3s.log': 'a journal with no entries',
      });
    },
  );
});

describe('troubleshoot', () => {
  const PODS = { 'cluster-resources/pods/shop.json': POD };
  const provenanceOf = async (path, others) =>
    (await list(folderOf({ [path]: LINE, ...others }))).files.find((file) => file.path === path).provenance;

  test.each([
    ['logs/web-0/app.log', PODS, { pod: 'web-0', container: 'app', attempt: 1 }],
    ['kots/admin/web-0/app-previous.log', PODS, { pod: 'web-0', container: 'app', attempt: 0 }],
    ['host-collectors/system/app.log', PODS, {}],
    ['logs/web-0/app.log', {}, {}],
  ])("an older bundle's %s: %#", async (path, others, provenance) => {
    expect(await provenanceOf(path, others)).toEqual(provenance);
  });

  test("a collector's log that is also among the pods' counts once", async () => {
    const original = 'cluster-resources/pods/logs/shop/web-0/app.log';
    expect((await list(folderOf({ [original]: LINE, 'logs/web-0/app.log': LINE }))).paths).toEqual([
      original,
    ]);
  });
});
