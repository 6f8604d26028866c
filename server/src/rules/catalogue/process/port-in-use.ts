import { named } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const portInUse: Rule = {
  id: 'port-in-use',
  title: 'A port is already in use',
  meaning: 'Another process listens on the address, often an earlier copy of this one.',
  nextStep: 'Find the process that holds the port, and stop it or choose another port.',
  headline: ({ who, subject }) =>
    `${who} cannot listen on ${subject ? `port ${subject.name}` : 'its address'}: it is already in use`,
  advice: ({ subject }) => command`ss -ltnp sport = :${subject}`,
  sample:
    'E0314 09:00:00.000001       1 run.go:72] "command failed" err="failed to create listener: listen tcp 0.0.0.0:6443: bind: address already in use"',
  severity: 'error',
  reads: {
    cause: /bind: address already in use/,
    subject: named('Port', /:(\d{1,5}): bind: /),
    isPerContainer: true,
  },
};
