import { lineFormat } from './format';

/** etcd through 3.4, and Rook. Reports name it after zap, which took its place. */
export const capnslog = lineFormat({
  name: 'zap',
  prefix:
    /^(?<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}) (?<level>[CEWNIDT]) \| (?:(?<logger>[\w./-]{1,100}): )?/,
  levels: { C: 'fatal', E: 'error', W: 'warning', N: 'info', I: 'info', D: 'info', T: 'info' },
  continues: 'never',
  samples: [
    {
      lines: ['2025-03-14 09:26:53.589000 W | etcdserver: request took too long'],
      level: 'warning',
      time: '2025-03-14 09:26:53.589',
      says: 'request took too long',
    },
  ],
});
