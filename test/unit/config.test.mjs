import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { toJsonSchema } from '@valibot/to-json-schema';
import { format, resolveConfig } from 'prettier';
import { afterAll, expect, test } from 'vitest';
import { ConfigError, NO_CONFIG } from '../../server/src/config/config';
import { loadConfig } from '../../server/src/config/load-config';
import { CONFIG_SCHEMA } from '../../server/src/config/schema';
import { ROOT } from '../support/logs.mjs';

const VERSION_1 = readFileSync(join(ROOT, 'test/fixtures/config/version-1.jsonc'), 'utf8');
const folder = mkdtempSync(join(tmpdir(), 'kube-klog-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const load = (content) => loadConfig({ explicit: save('team.json', content) });
const ownRule = (id) => JSON.stringify({ id, contains: 'x', severity: 'info', meaning: 'm', nextStep: 'n' });

test('a file of version 1 opens', async () => {
  expect(await load(VERSION_1)).toEqual({
    path: join(folder, 'team.json'),
    rules: { 'slow-request': 'off', 'ledger-locked': 'warning' },
    ignores: [
      { rule: 'probe-failed', subject: 'monitoring/exporter-*', reason: 'It starts slowly.' },
      { rule: 'cache-cold', reason: 'Every run starts empty.' },
    ],
    baselines: [join(folder, 'ci/baseline.json')],
    teamRules: [
      {
        id: 'ledger-locked',
        contains: 'ledger is locked',
        severity: 'error',
        title: 'Ledger locked',
        meaning: 'A migration holds the lock.',
        nextStep: 'Delete the migration’s Job.',
      },
      expect.objectContaining({ id: 'cache-cold', title: 'The cache is cold' }),
    ],
  });
});

test.each([
  ['a byte order mark', `\ufeff${VERSION_1}`],
  ['CRLF', VERSION_1.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le').swap16()],
  ['gzip', gzipSync(VERSION_1)],
])('%s changes nothing', async (_, content) => {
  expect(await load(content)).toEqual(await load(VERSION_1));
});

test.each(['', '{}', '// nothing yet'])('%j sets nothing', async (content) => {
  expect(await load(content)).toEqual({ ...NO_CONFIG, path: join(folder, 'team.json') });
});

test('baselines may be several', async () => {
  const { baselines } = await load('{ "baseline": ["a.log", "../b"] }');
  expect(baselines).toEqual([join(folder, 'a.log'), join(folder, '../b')]);
});

test('the nearest file is used, but none inside the input or above the limit', async () => {
  const outer = save('repo/.kube-klog.json', '{}');
  const inner = save('repo/job/.kube-klog.json', '{}');
  const logs = dirname(save('repo/job/logs/kubelet.log', ''));
  expect((await loadConfig({ from: logs }, [logs])).path).toBe(inner);
  expect(await loadConfig({ from: logs }, [dirname(inner)])).toMatchObject({
    path: outer,
    passedOver: [inner],
  });
  expect(await loadConfig({ from: logs, within: logs })).toBe(NO_CONFIG);
  expect(await loadConfig({ from: folder })).toBe(NO_CONFIG);
  expect((await loadConfig({ explicit: inner, from: folder }, [dirname(inner)])).path).toBe(inner);
});

test.each([
  ['{\n"rulez": {} }', 2, 'Did you mean "rules"?'],
  ['{ "rules": {\r\n\r\n"slow-reqest": "off" } }', 3, 'is not a rule. Did you mean "slow-request"?'],
  ['{ "rules": {\n"slow-request": "warn" } }', 2, 'Did you mean "warning"?'],
  ['{ "rules": { "slow-request": false } }', 1, 'Expected one of error, warning, info, off.'],
  ['{ "rules": { "slow-request": "off",\n"slow-request": "info" } }', 2, 'is already set on line 1.'],
  ['{ "rules": { "__proto__": "off" } }', 1, 'cannot be a key'],
  ['{ "rules": [] }', 1, 'Expected an object'],
  ['{ "ignore": [\n{ "rule": "probe-failed" }] }', 2, '"reason" is missing.'],
  ['{ "ignore": [{ "rule": "probe-failed",\n"reson": "x" }] }', 2, 'Did you mean "reason"?'],
  ['{ "ignore": [{ "rule": "probe-failed",\n"reason": " " }] }', 2, 'must not be empty'],
  ['{ "ignore": [\n\n"probe-failed"] }', 3, 'Expected an object'],
  [`{ "ownRules": [${ownRule('ours')}],\n"ignore": [{ "rule": "our", "reason": "x" }] }`, 2, 'mean "ours"?'],
  [`{ "ownRules": [${ownRule('Our Rule')}] }`, 1, 'kebab-case'],
  [`{ "ownRules": [${ownRule('disk-full')}] }`, 1, 'already the id of a built-in rule'],
  [`{ "ownRules": [${ownRule('ours')},\n${ownRule('ours')}] }`, 2, 'already the id of an earlier rule'],
  ['{ "baseline": 3 }', 1, 'Expected a path'],
  ['{ "novelty": 1,\n"version": 2 }', 2, 'of version 2, and this kube-klog reads version 1'],
  ['{ "version": 1\n"rules": {} }', 2, 'not valid JSON: comma expected.'],
  ['[{}]', 1, 'Expected an object'],
  ['null', 1, 'Expected an object'],
])('%j is wrong on line %i: %s', async (content, line, words) => {
  const error = await load(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  expect(error).toMatchObject({ path: join(folder, 'team.json'), line });
  expect(error.message).toContain(`team.json:${line}: `);
  expect(error.message).toContain(words);
});

test('what is no configuration at all is refused', async () => {
  await expect(load(' '.repeat(2 ** 21))).rejects.toThrow('limit of 1 MiB');
  await expect(load(Buffer.alloc(64))).rejects.toThrow('binary file');
  await expect(load('['.repeat(100_000))).rejects.toThrow('nested too deeply');
  await expect(loadConfig({ explicit: join(folder, 'none') })).rejects.toThrow('does not exist');
  await expect(loadConfig({ explicit: folder })).rejects.toThrow('is a directory, not a');
});

test("the manual's example is valid", async () => {
  const [, example] = /```jsonc\n([^`]+)```/.exec(readFileSync(join(ROOT, 'docs/configuration.md'), 'utf8'));
  expect((await load(example)).teamRules).toHaveLength(1);
});

test('the JSON Schema is current', async () => {
  const path = join(ROOT, 'schemas/kube-klog.schema.json');
  const schema = {
    title: 'kube-klog configuration',
    allowComments: true,
    allowTrailingCommas: true,
    ...toJsonSchema(CONFIG_SCHEMA, { typeMode: 'output' }),
  };
  const options = { ...(await resolveConfig(path)), filepath: path };
  await expect(await format(JSON.stringify(schema), options)).toMatchFileSnapshot(path);
});
