import type { Rule } from '../../rule';

export const staleEndpointsCleanup: Rule = {
  id: 'stale-endpoints-cleanup',
  title: 'No old endpoint to remove',
  meaning:
    'At start and at shutdown the API server removes its own address from the kubernetes Service, and may log an error if it is not there or is the last one.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} found no old endpoint of its own to remove`,
  sample:
    'E0314 09:00:00.000001       1 controller.go:152] Unable to remove old endpoints from kubernetes service: StorageError: key not found, Code: 1',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern:
      /^(?:Unable to remove|Error removing) (?:old )?endpoints from kubernetes service.{0,40}(?:key not found|no master IPs|no API server IP)/,
  },
};
