import { lineFormat } from './format';

/** The error log of Apache's HTTP server. */
export const apache = lineFormat({
  name: 'apache',
  prefix:
    /^\[[A-Z][a-z]{2} (?<time>[A-Z][a-z]{2} \d\d [\d:.]{8,15} \d{4})\] \[(?:\w{0,40}:)?(?<level>[a-z]{4,6})\d?\] (?:\[(?:pid|client|remote) [^\]]{1,80}\] ){0,2}/,
  continues: 'never',
  samples: [
    {
      lines: [
        '[Fri Mar 14 09:26:53.589000 2025] [core:error] [pid 1:tid 1] AH00099: could not create httpd.pid',
      ],
      level: 'error',
      time: '2025-03-14 09:26:53.589',
      says: 'AH00099: could not create httpd.pid',
    },
  ],
});
