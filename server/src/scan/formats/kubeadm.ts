import { lineFormat } from './format';

/** What kubeadm prints while it waits in vain. Its last error is read as a crash. */
export const kubeadm = lineFormat({
  name: 'kubeadm',
  prefix:
    /^\[(?<logger>(?:kubelet|api|control-plane)-check)\] (?=It seems like |The HTTP call |[\w -]{1,40} is not healthy after )/,
  wordings: [[/^/, 'error']],
  continues: 'never',
  isQuoted: true,
  samples: [
    {
      lines: ['[api-check] The API server is not healthy after 4m0.0s'],
      level: 'error',
      says: 'The API server is not healthy after 4m0.0s',
    },
  ],
});
