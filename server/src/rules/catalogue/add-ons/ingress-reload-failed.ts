import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const ingressReloadFailed: Rule = {
  id: 'ingress-reload-failed',
  title: 'NGINX refuses its new configuration',
  meaning:
    'One Ingress or ConfigMap setting makes the configuration invalid, so no change to any Ingress takes effect.',
  nextStep: 'Find the annotation or snippet that the [emerg] line names, and correct it.',
  headline: ({ reason }) => [
    'ingress-nginx cannot load its new configuration',
    capture(reason, /nginx: \[emerg\] (.*)/) ?? reason,
  ],
  sample: [
    'E0314 09:00:00.000001       1 controller.go:211] Unexpected failure reloading the backend:',
    'nginx: [emerg] unknown directive "proxy_bufer_size"',
  ].join('\n'),
  severity: 'error',
  breaks: ['reload'],
  reads: {
    pattern: /^Unexpected failure reloading the backend|Error reloading NGINX/,
    reason: ({ text }) =>
      text
        .replace(
          /^Unexpected failure reloading the backend:|-{10,}|nginx: configuration file \S+ test failed/g,
          '',
        )
        .trim(),
  },
};
