import type { Rule } from '../../rule';

export const goroutineDump: Rule = {
  id: 'goroutine-dump',
  title: 'Goroutine dump',
  meaning:
    'The process printed the stacks of its goroutines. After SIGQUIT it exits; a dump that it makes by itself need not end it.',
  nextStep: 'Look for goroutines that have been blocked for minutes.',
  headline: ({ who }) => [`${who} dumped the stacks of its goroutines`, undefined],
  sample: [
    'I0314 09:00:00.000001       1 main.go:20] "Syncing"',
    'SIGQUIT: quit',
    '',
    'goroutine 1 [select]:',
    'main.main()',
    '\t/src/main.go:24 +0x65',
  ].join('\n'),
  severity: 'warning',
  course: 'once',
  reads: {
    splitsBy: 'template',
    isPerContainer: true,
  },
};
