import type { Rule } from '../../rule';

export const configurationNotice: Rule = {
  id: 'configuration-notice',
  title: 'A notice about the configuration',
  meaning: 'The component says which default it falls back on, or which optional part it leaves off.',
  nextStep: 'Nothing, unless you meant to configure that part.',
  headline: ({ who, reason }) => [`${who} notes something about its configuration`, reason],
  sample:
    'W0314 09:00:00.000001       1 client_config.go:617] Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.  This might not work.',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern:
      /^(?:Neither --kubeconfig nor --master|No (?:authentication|authorization)-kubeconfig provided|(?:Authorization|Authentication) is disabled|Continuing without authentication configuration|To require authentication configuration lookup|No CIDR for service cluster IPs|AnonymousAuth is not allowed|The manifest file is empty, ignoring|Unknown proxy mode|Kube-proxy configuration may be incomplete|[Dd]etect-local-mode set to|IPVS scheduler not specified|Hairpin mode set to|Cannot validate \S+ config - no validator|metrics endpoint will not be started|(?:Skipping )?"[\w-]+"(?: is disabled|$)|[Ff]ailed to start (?:service|cloud node lifecycle) controller: (?:WARNING: )?no cloud provider|Setting volume ownership for |Use of insecure cipher |Error getting ConfigMap "[^"]+": no object matching key)/,
  },
};
