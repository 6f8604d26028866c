import type { Rule } from '../../rule';

export const goPanic: Rule = {
  id: 'go-panic',
  title: 'The process crashed',
  meaning:
    'The Go runtime ended the process after a panic, a fatal error or a signal, and printed its stacks.',
  nextStep: 'Read the first goroutine: its top frames are where it went wrong.',
  headline: ({ who, reason }) => [`${who} crashed`, reason],
  sample: [
    'I0314 09:00:00.000001       1 main.go:20] starting',
    'panic: assignment to entry in nil map',
    '',
    'goroutine 1 [running]:',
    'main.main()',
    '\t/src/main.go:24 +0x65',
  ].join('\n'),
  severity: 'error',
  course: 'once',
  reads: {
    splitsBy: 'template',
    isPerContainer: true,
  },
};
