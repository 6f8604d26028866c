import type { Rule } from '../../rule';

export const dockerCallFailed: Rule = {
  id: 'docker-call-failed',
  title: 'Docker answered a call with an error',
  meaning:
    'Docker logs each error that it hands to a caller. If the caller is the kubelet and a pod suffers, the kubelet says so.',
  nextStep: 'Nothing, unless you ran the docker command yourself.',
  headline: ({ reason }) => ['Docker answered a call with an error', reason],
  sample:
    'time="2025-03-14T09:00:00Z" level=error msg="Handler for POST /v1.43/containers/web/exec returned error: Container web is restarting"',
  severity: 'info',
  role: 'effect',
  reads: {
    pattern:
      /^(?:Handler for [A-Z]+ \/\S+ returned error|Not continuing with pull after error|Error setting up exec command|Can not stat ")/,
  },
};
