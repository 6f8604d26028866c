import { lineFormat } from './format';

/** Redis and Valkey, whose highest level is a warning. */
export const redis = lineFormat({
  name: 'redis',
  prefix:
    /^\d{1,10}:[CMSX] (?:(?<time>\d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d\.\d{3})|\d\d [A-Z][a-z]{2} [\d:.]{12}) (?<level>[.*#-]) /,
  levels: { '.': 'info', '-': 'info', '*': 'info', '#': 'warning' },
  continues: 'never',
  samples: [
    {
      lines: ['1:M 14 Mar 2025 09:26:53.589 # Failed opening the RDB file'],
      level: 'warning',
      time: '2025-03-14 09:26:53.589',
      says: 'Failed opening the RDB file',
    },
  ],
});
