import type { Rule } from '../../rule';

export const recoveredPanic: Rule = {
  id: 'recovered-panic',
  title: 'A panic was caught',
  meaning:
    "A goroutine panicked and the panic was logged. A request handler's panic fails that request only, and current controller-runtime retries a reconcile that panics. Elsewhere the process usually exits next.",
  nextStep: 'Read the top frames of the stack.',
  headline: ({ who, reason }) => [`${who} caught a panic`, reason?.replace(/^Observed a panic:? /, '')],
  sample:
    'E0314 09:00:00.000001       1 runtime.go:79] Observed a panic: "invalid memory address or nil pointer dereference"',
  severity: 'error',
  course: 'once',
  reads: {
    pattern: /^(?:Observed a panic|apiserver panic'd|http2?: panic serving)/,
    infoStartsWith: ['http: panic serving', 'http2: panic serving'],
    isPerContainer: true,
  },
};
