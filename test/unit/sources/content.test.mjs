import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LINE } from '../../support/archives.mjs';
import { folderOf, list, POD, SECRET } from '../../support/listing.mjs';

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
const DUMP = `{\n "kind": "NodeList"\n}\n${' '.repeat(20_000)}\n==== START logs for container app of pod shop/web ====\n${LINE}`;

test.each([
  ['a', utf16(LINE), 'log'],
  ['a', '\0'.repeat(300) + LINE, 'log'],
  ['a.json', '{"ts":1,"msg":"hello"}\n', 'log'],
  ['a.log', `apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n${LINE}`, 'log'],
  ['a', POD, 'objects'],
  ['a', gzipSync(utf16(POD)), 'objects'],
  ['a', '{"apiVersion":"v1","items":[{"involvedObject":{"kind":"Secret"}}]}', 'objects'],
  ['a', DUMP, 'log objects'],
  ['a', 'Name:       web\nNamespace:  shop\nNode:       cp-1\n', 'objects'],
  ['a', '2025-03-14 09:26:53.589793 | TASK [deploy]\n', 'log job'],
  ['a', 'apiVersion: v1\ndata:\n  password: eA==\n', SECRET],
  ['a', '{"apiVersion": "v1", "items": [{"apiVersion": "v1", "data": {}}]}', 'objects'],
  ['a', 'apiVersion: v1\ndata:\n  a.conf: |\n    debug\n', 'objects'],
  ['a', 'kind: Secret\n---\nkind: Pod\n', 'objects'],
  ['a.yaml', 'NAME  READY  STATUS  RESTARTS  AGE\n', 'objects'],
  ['a', 'It fails:\n```\napiVersion: v1\nkind: Pod\n```\n', 'log objects'],
  ['a', `$ kubectl logs web\n${LINE}`, 'log objects'],
  ['a', '[\n  {\n    "textPayload": "hello"\n  }\n]\n', 'log'],
  ['lastlog', LINE, 'not a log'],
  ['a', 'Name:  db\nNamespace:  shop\nType:  Opaque\n\nData\n====\ntoken: x\n', SECRET],
  ['a.yaml', 'apiVersion: apps/v1\nkind: Deployment\n', 'objects'],
  ['a.html', LINE, 'not a log'],
  ['chart.yaml', 'replicas: 3\n', 'not a log'],
  ['a', Buffer.from([0x7f, 69, 76, 70, 0, 0, 1, 10, 2]), 'a binary file'],
  ['a', 'BZh91AY&SY', 'compressed with bzip2, which is not read'],
])('%#: %s', async (name, content, expected) => {
  const { files, reasons } = await list(folderOf({ [name]: content }));
  expect(reasons[name] ?? files.map(({ role }) => role).join(' ')).toBe(expected);
});
