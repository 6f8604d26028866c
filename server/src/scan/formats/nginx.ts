import { lineFormat } from './format';

/** The error log, and what NGINX prints as it refuses to start. */
export const nginx = lineFormat({
  name: 'nginx',
  prefix:
    /^(?:(?<time>\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d)|nginx:) \[(?<level>[a-z]{4,6})\] (?:\d{1,10}#\d{1,20}: (?:\*\d{1,20} )?)?/,
  continues: 'never',
  isQuoted: true,
  samples: [
    {
      lines: ['2025/03/14 09:26:53 [error] 29#29: *7 connect() failed (111: Connection refused)'],
      level: 'error',
      time: '2025-03-14 09:26:53.000',
      says: 'connect() failed (111: Connection refused)',
    },
    {
      lines: ['nginx: [emerg] host not found in upstream "api"'],
      level: 'fatal',
      says: 'host not found in upstream "api"',
    },
  ],
});
