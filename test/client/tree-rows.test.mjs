import { expect, test } from 'vitest';
import { treeRows } from '../../client/src/tree/tree-rows';
import { at, finding as bareFinding, overview as bareOverview, phase, run } from './overviews.mjs';

const finding = (id, label, severity, more) => bareFinding(id, label, severity, { subjects: [], ...more });
const overview = (parts) => bareOverview({ logs: [], ...parts });

const draw = (rows, indent = '') =>
  rows.flatMap(({ label, children, isUnfolded }) => [
    `${indent}${children ? (isUnfolded ? '- ' : '+ ') : ''}${label}`,
    ...draw(children?.() ?? [], `${indent}  `),
  ]);

const ONE_RUN = overview({
  likeliestCauseId: 8,
  phases: [phase(0, 'start-up'), phase(5, 'ledgerdb')],
  findings: [
    finding(8, 'refused', 'error', { phaseId: 5, ongoing: true }),
    finding(6, 'slow', 'warning', { phaseId: 5, ongoing: false }),
    finding(1, 'harmless', 'info', { phaseId: 0 }),
  ],
});

test('the likeliest cause leads, information is folded, and errors and warnings also stand under their phase', () => {
  expect(draw(treeRows('a.log', ONE_RUN))).toEqual([
    '- Likeliest cause',
    '  refused',
    '- Other findings',
    '  slow',
    '+ Information',
    '  harmless',
    '- Phases',
    '  start-up',
    '  + ledgerdb',
    '    refused',
    '    slow',
  ]);
});

test('effects stand under their cause, or alone if it is not listed', () => {
  const findings = [
    finding(1, 'image', 'error'),
    finding(2, 'pod', 'error', { causedBy: 1 }),
    finding(3, 'webhook', 'error', { causedBy: 2 }),
    finding(4, 'disk', 'warning'),
    finding(5, 'eviction', 'warning', { causedBy: 4 }),
    finding(6, 'orphan', 'warning', { causedBy: 99 }),
  ];
  expect(draw(treeRows('a.log', overview({ findings, likeliestCauseId: 1 })))).toEqual([
    '- Likeliest cause',
    '  - image',
    '    - pod',
    '      webhook',
    '- Other findings',
    '  + disk',
    '    eviction',
    '  orphan',
    '- Phases',
  ]);
});

test('a healthy log says so first', () => {
  expect(draw(treeRows('a.log', overview()))).toEqual(['Nothing went wrong', '- Phases']);
});

test('what ended is not called a cause', () => {
  const findings = [finding(1, 'refused', 'error', { ongoing: false })];
  expect(treeRows('a.log', overview({ findings, likeliestCauseId: 1 }))[0]).toMatchObject({
    label: 'Worst finding',
    description: 'ended, in a.log',
  });
});

test('a finding says whether it ended, where that is known', () => {
  const descriptions = treeRows('a.log', ONE_RUN).map(({ children }) => children()[0].description);
  expect(descriptions.slice(0, 3)).toEqual(['still failing · 09:00:08', 'ended · 09:00:06', '09:00:01']);
});

test('a phase takes the colour of its worst finding, and rows lead to their records', () => {
  const [findings, , , phases] = treeRows('a.log', ONE_RUN).map(({ children }) => children());
  expect(phases.map(({ severity }) => severity)).toEqual([undefined, 'error']);
  expect(phases[1]).toMatchObject({ query: { phase: 5 }, item: { line: 5 }, description: '5 s · 09:00:05' });
  expect(findings[0]).toMatchObject({ query: { findingId: 8 }, item: { line: 8 }, tooltip: 'refused.' });
});

test('several runs each hold their own phases', () => {
  const phases = [phase(0, 'first'), phase(9, 'second', { runId: 9 })];
  expect(draw(treeRows('a.log', overview({ runs: [run(0), run(9)], phases }))).slice(1)).toEqual([
    '- Phases',
    '  - run 0',
    '    first',
    '  - run 9',
    '    second',
  ]);
});

test('long lists start folded, and what is left out is counted', () => {
  const findings = Array.from({ length: 13 }, (_, id) => finding(id, 'a', 'error'));
  const rows = treeRows('a.log', overview({ findings, runs: [0, 1, 2, 3].map(run), omitted: { phases: 4 } }));
  expect(draw(rows)).toEqual(expect.arrayContaining(['+ Findings', '  + run 3']));
  expect(rows[2].description).toBe('0; 4 shorter ones are left out');
});

test('the tree names its log, and leads with the rules that are off', () => {
  const rows = treeRows('a.log', ONE_RUN, ['peer-hung-up']);
  expect(draw(rows).slice(0, 3)).toEqual(['- Rules turned off', '  peer-hung-up', '- Likeliest cause']);
  expect(rows[0].children()[0].ruleTurnedOff).toBe('peer-hung-up');
  expect(rows[1].description).toBe('still failing, in a.log');
});

const logOf = (path, node, writer, pod) => ({
  label: path,
  path,
  line: 0,
  startMs: at(0),
  node,
  writer,
  pod,
  records: 2,
  errors: 1,
});
const BUNDLE = overview({
  isBundle: true,
  likeliestCauseId: 1,
  logs: [
    logOf('w-1/kubelet.log', 'w-1', 'kubelet'),
    logOf('cp-1/etcd/0.log', 'cp-1', 'etcd', 'kube-system/etcd-cp-1'),
    logOf('cp-1/etcd/1.log', 'cp-1', 'etcd', 'kube-system/etcd-cp-1'),
    logOf('app.txt'),
  ],
  findings: [
    finding(1, 'image', 'error', {
      path: 'w-1/kubelet.log',
      evidence: [{ path: 'events.json', line: 4, note: 'An Event' }],
    }),
    finding(2, 'pod', 'error', { causedBy: 1, path: 'pods.json', evidence: [] }),
  ],
});

test("a bundle's chains come first, then its logs by node and component", () => {
  expect(draw(treeRows('run.tar.gz', BUNDLE))).toEqual([
    '- Likeliest cause',
    '  - image',
    '    pod',
    '    + Evidence',
    '      - image',
    '        An Event',
    '- Logs',
    '  + cp-1',
    '    + etcd',
    '      0.log of kube-system/etcd-cp-1',
    '      1.log of kube-system/etcd-cp-1',
    '  + w-1',
    '    kubelet',
    '  + Node not known',
    '    app.txt',
    '+ Phases',
  ]);
});

test('a finding of a bundle names its writer, and each row leads to its own file', () => {
  const [chain, logs] = treeRows('run.tar.gz', BUNDLE);
  const [image] = chain.children();
  const [pod, evidence] = image.children();
  expect([image.description, pod.description]).toEqual(['kubelet · 09:00:01', 'pods.json · 09:00:02']);
  expect(evidence.children()[0].children()).toMatchObject([
    { description: 'events.json:5', item: { path: 'events.json', line: 4 } },
  ]);
  expect(logs.children()[0]).toMatchObject({
    description: '4 records, 2 errors',
    query: { paths: ['cp-1/etcd/0.log', 'cp-1/etcd/1.log'] },
  });
});

test('a comparison stands first, and each finding says how it compares', () => {
  const findings = [
    finding(1, 'refused', 'error', { change: 'new' }),
    finding(2, 'slow', 'warning', { change: 'worse' }),
    finding(3, 'harmless', 'info', { change: 'new' }),
  ];
  const [comparison, cause] = treeRows(
    'a.log',
    overview({ findings, likeliestCauseId: 1, goodRuns: { names: ['good.log'] } }),
  );
  expect(comparison).toMatchObject({ label: 'Compared with good.log', description: '1 new, 1 worse' });
  expect(cause.children()[0].label).toBe('[new] refused');
});

test('a warning that breaks nothing is not called a cause', () => {
  const findings = [finding(1, 'ip6tables', 'warning', { ongoing: true })];
  const [answer] = treeRows('a.log', overview({ findings, likeliestCauseId: 1, isCauseMinor: true }));
  expect(answer.label).toBe('First warning');
});

test('damage is told right after the answer', () => {
  expect(treeRows('a.tar', overview({ damage: ['a.tar is cut off.'] }))[1]).toMatchObject({
    label: 'Not all could be read',
    description: 'a.tar is cut off.',
  });
});

test('a dump that is open as a log offers to open as a bundle', () => {
  expect(treeRows('dump.txt', overview({ isBetterAsBundle: true }))[1].command).toBe('kubeKlog.openBundle');
});
