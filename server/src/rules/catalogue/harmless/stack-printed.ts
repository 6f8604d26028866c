import type { Rule } from '../../rule';

export const stackPrinted: Rule = {
  id: 'stack-printed',
  title: 'A program printed its own stack',
  meaning:
    'It shows where a notice comes from, as controller-runtime does when no logger is set, and it goes on running.',
  nextStep: 'Read the line above the stack.',
  headline: ({ who }) => `${who} printed a stack and went on`,
  sample: [
    'I0314 09:00:00.000001       1 main.go:20] starting',
    'goroutine 412 [running]:',
    'runtime/debug.Stack()',
    '	/usr/local/go/src/runtime/debug/stack.go:24 +0x65',
  ].join('\n'),
  severity: 'info',
  role: 'noise',
};
