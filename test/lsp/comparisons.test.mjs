import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { bundleUriOf } from '../../server/src/protocol';
import { error, info, log } from '../support/logs.mjs';
import { RICH_CLIENT, startServer } from '../support/lsp-client.mjs';
import { FAILED, HEALTHY, PULL } from '../support/runs.mjs';
import { codesOf, folderOf, isEmpty, isSaid, uriOf } from './on-disk.mjs';

const VIEW = 'kube-klog-view:/new.klog';
const KUBELET = FAILED['kubelet.log'];
const marked = (change) => (diagnostics) => diagnostics[0]?.message.startsWith(`[${change}]`);
let server;

afterEach(() => server.stop());

const compare = (uri, ...goodRuns) => server.request('kubeKlog/compare', uri, { goodRuns });
const compareWithDefault = (uri) => server.request('kubeKlog/compare', uri, { goodRuns: 'default' });
const newMessagesOf = (uri) =>
  server.request('kubeKlog/view', uri, { viewUri: VIEW, query: { newMessages: true } });

const hoverOnPull = async (uri) =>
  (await server.request('textDocument/hover', uri, { position: { line: 1, character: 60 } })).contents.value;

async function openKubeletBeside(files, text = KUBELET) {
  const folder = folderOf(files);
  const uri = uriOf(folder, 'logs/kubelet.log');
  server = await startServer({ rootUri: uriOf(folder) });
  await server.open(uri, text);
  return { folder, uri };
}

describe('a comparison', () => {
  test("marks a log's findings until it is cleared", async () => {
    const { folder, uri } = await openKubeletBeside({
      'good.log': HEALTHY['kubelet.log'],
      'bad.log': KUBELET,
    });
    await compare(uri, uriOf(folder, 'good.log'));
    await server.diagnostics(uri, marked('new'));
    expect(await newMessagesOf(uri)).toBe(log(PULL));
    expect(await hoverOnPull(uri)).toContain('**New:**');
    await compare(uri, uriOf(folder, 'bad.log'));
    await server.diagnostics(uri, marked('known'));
    expect((await server.request('kubeKlog/overview', uri)).goodRuns).toEqual({ names: ['bad.log'] });
    await compare(uri);
    await server.diagnostics(uri, ([{ message }]) => message.startsWith('Image '));
    expect((await server.request('kubeKlog/overview', uri)).goodRuns).toBeUndefined();
  });

  test('takes in the messages that a log gains', async () => {
    const { folder, uri } = await openKubeletBeside({ 'good.log': KUBELET });
    await compare(uri, uriOf(folder, 'good.log'));
    await server.diagnostics(uri, marked('known'));
    const end = { line: 2, character: 0 };
    await server.edit(uri, end, end, log(info(20, 'Something else')));
    await expect.poll(() => newMessagesOf(uri), { timeout: 30_000 }).toBe(log(info(20, 'Something else')));
  });

  test('of a bundle has its new messages from every file', async () => {
    const folder = folderOf(FAILED);
    const bundle = bundleUriOf('run', [uriOf(folder)]);
    server = await startServer();
    await server.request('kubeKlog/openBundle', bundle);
    await compare(bundle, uriOf(folderOf(HEALTHY)));
    expect(await newMessagesOf(bundle)).toMatch(/^.*Error syncing pod.*\n.*failing closed.*\n$/);
    await server.diagnostics(uriOf(folder, 'kubelet.log'), marked('new'));
  });

  test('with a run that cannot be read fails, and changes nothing', async () => {
    const { folder, uri } = await openKubeletBeside({});
    await expect(compare(uri, uriOf(folder, 'gone.log'))).rejects.toThrow(/gone\.log does not exist/);
    expect((await server.request('kubeKlog/overview', uri)).goodRuns).toBeUndefined();
  });

  test('is restored when the server starts', async () => {
    const folder = folderOf({ 'good.log': KUBELET });
    const uri = uriOf(folder, 'kubelet.log');
    server = await startServer({ capabilities: null });
    const initializationOptions = { goodRuns: { [uri]: [uriOf(folder, 'good.log')] } };
    await server.connection.sendRequest('initialize', { capabilities: RICH_CLIENT, initializationOptions });
    await server.open(uri, KUBELET);
    expect(await server.diagnostics(uri)).toSatisfy(marked('known'));
  });
});

describe('.kube-klog.json', () => {
  const write = (folder, config) => writeFileSync(join(folder, '.kube-klog.json'), JSON.stringify(config));

  test('applies when it appears, changes and goes, and the settings win', async () => {
    const { folder, uri } = await openKubeletBeside({});
    const hasSeverity = (wanted) => (all) => all[0]?.severity === wanted;
    const [{ severity }] = await server.diagnostics(uri, isSaid);
    write(folder, { rules: { 'image-pull-failed': 'info' } });
    await server.diagnostics(uri, hasSeverity(3));
    await server.configure({ rules: { 'image-pull-failed': 'warning' } });
    await server.diagnostics(uri, hasSeverity(2));
    await server.configure({});
    write(folder, { ignore: [{ rule: 'image-pull-failed', reason: 'Known.' }] });
    await server.diagnostics(uri, isEmpty);
    expect(await hoverOnPull(uri)).toMatch(/^\*\*Ignored.*Known/);
    rmSync(join(folder, '.kube-klog.json'));
    expect(await server.diagnostics(uri, isSaid)).toMatchObject([{ severity }]);
  });

  test("a team's own rule finds records in a log and in a bundle that are open already", async () => {
    const text = log(info(0, 'the ledger is locked'));
    const { folder, uri } = await openKubeletBeside({ 'run/a.log': text }, text);
    await server.request('kubeKlog/openBundle', bundleUriOf('run', [uriOf(folder, 'run')]));
    const rule = {
      id: 'locked',
      contains: 'is locked',
      severity: 'error',
      meaning: 'Locked. ![](x.png)',
      nextStep: 'Unlock it.',
    };
    write(folder, { ownRules: [rule] });
    for (const each of [uri, uriOf(folder, 'run/a.log')])
      expect(codesOf(await server.diagnostics(each, isSaid))).toEqual(['locked']);
    expect(await server.request('kubeKlog/view', uri, { viewUri: VIEW, query: { rule: 'locked' } })).toBe(
      text,
    );
    const { contents } = await server.request('textDocument/hover', uri, {
      position: { line: 0, character: 50 },
    });
    expect(contents.value).toContain(String.raw`Locked. !\[\](x.png)`);
  });

  test('names the default baseline, which can be cleared and brought back', async () => {
    const { uri } = await openKubeletBeside({
      'good.log': KUBELET,
      '.kube-klog.json': '{ "baseline": "good.log" }',
    });
    expect(await server.diagnostics(uri)).toSatisfy(marked('known'));
    expect(await compare(uri)).toEqual({ chosen: [] });
    await server.diagnostics(uri, (all) => !marked('known')(all));
    expect(await compareWithDefault(uri)).toEqual({});
    await server.diagnostics(uri, marked('known'));
  });

  test('has its baseline read again when that is created or saved again', async () => {
    const { folder, uri } = await openKubeletBeside({ '.kube-klog.json': '{ "baseline": "good.log" }' });
    await server.diagnostics(uri, isSaid);
    writeFileSync(join(folder, 'good.log'), HEALTHY['kubelet.log']);
    await server.diagnostics(uri, marked('new'));
    writeFileSync(join(folder, 'good.log'), KUBELET);
    expect(await server.diagnostics(uri, marked('known'))).toHaveLength(1);
  });

  test('keeps an ignored finding out of the new messages, and says what else it does', async () => {
    const ignore = ['image-pull-failed', 'probe-failed'].map((rule) => ({ rule, reason: 'Known.' }));
    const { uri } = await openKubeletBeside({
      'good.log': HEALTHY['kubelet.log'],
      '.kube-klog.json': JSON.stringify({ baseline: 'good.log', ignore, rules: { 'slow-request': 'off' } }),
    });
    const { comparison, configuration } = await server.request('kubeKlog/overview', uri);
    expect(comparison.newMessages.map(({ isMinor }) => isMinor)).toEqual([true]);
    expect(configuration.map(({ text }) => text)).toEqual([
      'slow-request is off.',
      'image-pull-failed is ignored in 1 finding: Known.',
      'probe-failed is ignored, but nothing here matches.',
    ]);
  });

  test('does not apply from among the logs, which the code under test can write to', async () => {
    const { uri } = await openKubeletBeside({
      'logs/.kube-klog.json': '{ "rules": { "image-pull-failed": "off" } }',
    });
    expect(codesOf(await server.diagnostics(uri))).toEqual(['image-pull-failed']);
  });

  test('with no baseline leaves nothing to clear, or to bring back', async () => {
    const { uri } = await openKubeletBeside({});
    expect(await compare(uri)).toEqual({});
    await expect(compareWithDefault(uri)).rejects.toThrow(
      'No .kube-klog.json names a baseline for kubelet.log.',
    );
  });

  test('with a baseline that is missing leaves the findings, and says why', async () => {
    const { uri } = await openKubeletBeside({ '.kube-klog.json': '{ "baseline": "gone.json" }' });
    const { findings, goodRuns } = await server.request('kubeKlog/overview', uri);
    expect([findings.length, goodRuns.failure]).toEqual([
      1,
      expect.stringMatching(/gone\.json does not exist/),
    ]);
  });

  test('has its mistake at its line, until that is mended', async () => {
    const folder = folderOf({ '.kube-klog.json': '{\n  // Ours\n  "rules": { "slow-requst": "off" }\n}' });
    const uri = uriOf(folder, '.kube-klog.json');
    server = await startServer();
    await server.request('kubeKlog/checkConfig', uri, { isOpen: true });
    expect(await server.diagnostics(uri)).toMatchObject([
      {
        range: { start: { line: 2 } },
        message: expect.stringMatching(/^"slow-requst" is not a rule. Did you mean "slow-request"/),
      },
    ]);
    write(folder, {});
    await server.diagnostics(uri, isEmpty);
  });
});

test('a copied report has no credentials, and if asked no addresses', async () => {
  const { uri } = await openKubeletBeside(
    {},
    log(error(0, 'cannot reach https://bob:hunter2@192.0.2.7/x'), info(1, 'a')),
  );
  const [plain, redacted] = await Promise.all(
    [false, true].map((redact) => server.request('kubeKlog/markdownReport', uri, { redact })),
  );
  expect([plain, redacted].map((text) => [text.includes('hunter2'), text.includes('192.0.2.7')])).toEqual([
    [false, true],
    [false, false],
  ]);
});
