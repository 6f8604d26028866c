import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const routineEvent: Rule = {
  id: 'routine-event',
  title: 'A warning Event that healthy clusters have',
  meaning:
    'The kubelet records these as it starts, or for a host that it copes with, and the API server as it repairs its own books.',
  nextStep: 'Nothing.',
  headline: ({ who, victim, reason }) => [`${nameOf(victim, who)} has a harmless warning Event`, reason],
  sample:
    'I0314 09:00:00.000001       1 event.go:389] "Event occurred" object="worker-1" kind="Node" type="Warning" reason="InvalidDiskCapacity" message="invalid capacity 0 on image filesystem"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern:
      /^(?:Event occurred: Warning: )?(?:InvalidDiskCapacity|DNSConfigForming|CgroupV1|PossibleMemoryBackedVolumesOnDisk|ProbeWarning|(?:Port|ClusterIP|IPAddress)NotAllocated|IPAddressWrongReference): /,
  },
};
