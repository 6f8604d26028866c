import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const staticPodInvalid: Rule = {
  id: 'static-pod-invalid',
  title: "A static pod's manifest is not valid",
  meaning:
    'The kubelet cannot parse the file, so the pod does not run. On a control-plane node that can be the API server itself.',
  nextStep: 'Correct the file, and keep backups out of the manifests folder.',
  headline: ({ subject, quotation, reason }) => [
    `${subject ? `Manifest ${subject.name}` : "A static pod's manifest"} is not valid`,
    capture(quotation, /parse as pod\((.*)\), please/) ?? reason,
  ],
  sample:
    'E0314 09:00:00.000001       1 file.go:187] "Could not process manifest file" err="/etc/kubernetes/manifests/etcd.yaml: couldn\'t parse as pod(yaml: line 9: found a tab character), please check config file"',
  severity: 'error',
  breaks: ['runtime'],
  reads: {
    pattern: /couldn't parse as pod\(|^(?:Could not|Can't) process manifest file/,
    subject: named('File', /([\w./-]{1,200}\.(?:ya?ml|json))/),
  },
};
