import { lineFormat } from './format';

/** OpenStack-Helm's init container, which waits for a pod's dependencies. */
export const kubernetesEntrypoint = lineFormat({
  name: 'kubernetes-entrypoint',
  prefix:
    /^Entrypoint (?<level>[A-Za-z]{4,7}): (?<time>\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d) (?<source>\w{1,60}\.go:\d{1,6}): /,
  continues: 'never',
  samples: [
    {
      lines: [
        'Entrypoint WARNING: 2025/03/14 09:26:53 entrypoint.go:72: Resolving dependency Job a in namespace b failed',
      ],
      level: 'warning',
      time: '2025-03-14 09:26:53.000',
      says: 'Resolving dependency Job a in namespace b failed',
    },
  ],
});
