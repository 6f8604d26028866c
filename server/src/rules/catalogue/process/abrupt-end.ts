import type { Rule } from '../../rule';

export const abruptEnd: Rule = {
  id: 'abrupt-end',
  title: 'Restart without a shutdown',
  meaning:
    'The API server starts again, and the process before it logged no shutdown and no fatal error. It may have been killed, or the log may be missing a part.',
  nextStep: "Look for an out-of-memory kill or a failed liveness probe in the node's journal.",
  sample: [
    'I0314 09:00:00.000001       1 options.go:263] external host was not specified, using 192.0.2.10',
    'I0314 09:00:02.000000       1 secure_serving.go:213] Serving securely on [::]:6443',
    'I0314 09:05:00.000000       1 options.go:263] external host was not specified, using 192.0.2.10',
  ].join('\n'),
  severity: 'warning',
};
