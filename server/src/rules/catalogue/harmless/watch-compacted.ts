import type { Rule } from '../../rule';

export const watchCompacted: Rule = {
  id: 'watch-compacted',
  title: 'A watch fell behind compaction',
  meaning: 'A watch asked for history that has been compacted, so it lists again and carries on.',
  background: 'This is usual for resources that seldom change.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} lists again because its watch fell behind`,
  sample:
    'W0314 09:00:00.000001       1 watcher.go:220] watch chan error: etcdserver: mvcc: required revision has been compacted',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern:
      /required revision has been compacted|too old resource version|esource ?[Vv]ersion (?:for the provided watch is )?too old/,
  },
};
