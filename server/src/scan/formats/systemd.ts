import { lineFormat } from './format';

/** What the service manager says of its units. The journal's text has no levels. */
export const systemd = lineFormat({
  name: 'systemd',
  prefix: /^/,
  writer: /(?:^| )systemd\[1\]$/,
  wordings: [
    [/^Failed to start |: (?:Failed at step|Start request repeated too quickly)/, 'error'],
    [/: (?:Failed with result|[Mm]ain process exited, code=\w+, status=[1-9])|^Dependency failed/, 'warning'],
  ],
  continues: 'never',
  samples: [
    {
      lines: [
        'Mar 14 09:26:53 cp-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE',
      ],
      level: 'warning',
      time: '03-14 09:26:53.000',
      says: 'kubelet.service: Main process exited, code=exited, status=1/FAILURE',
    },
    {
      lines: ['Mar 14 09:26:53 cp-1 systemd[1]: Failed to start containerd container runtime.'],
      level: 'error',
      time: '03-14 09:26:53.000',
      says: 'Failed to start containerd container runtime.',
    },
  ],
});
