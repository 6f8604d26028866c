import { lineFormat } from './format';

/** OpenStack's services. Under Apache, the server's own time stands first. */
export const osloLog = lineFormat({
  name: 'oslo.log',
  prefix:
    /^(?:[\d-]{10} [\d:.]{15} )?(?<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}) \d{1,10} (?<level>[A-Z]{4,8}) (?<logger>[\w.-]{1,200})(?: \[(?:-|(?:None )?req-[^\]]{0,400})\])?(?: |$)/,
  continues: 'text',
  bare: /^[\d :.-]{26,62}(?:ERROR|TRACE) \S+(?:$| (?!\[(?:-\]|(?:None )?req-)))/,
  samples: [
    {
      lines: [
        '2025-03-14 09:26:53.589 7 INFO nova.service [None req-4f1c - - - - - -] Starting compute node',
      ],
      level: 'info',
      time: '2025-03-14 09:26:53.589',
      says: 'Starting compute node',
    },
    {
      lines: [
        '2025-03-14 09:26:53.589 7 CRITICAL keystone [-] Unhandled error',
        '2025-03-14 09:26:53.589 7 ERROR keystone Traceback (most recent call last):',
        '2025-03-14 09:26:53.589 7 ERROR keystone   File "/bin/keystone-manage", line 8, in <module>',
        '2025-03-14 09:26:53.589 7 ERROR keystone     sys.exit(main())',
        '2025-03-14 09:26:53.589 7 ERROR keystone DBError: no such table',
        '2025-03-14 09:26:53.589 7 ERROR keystone',
      ],
      level: 'error',
      time: '2025-03-14 09:26:53.589',
      says: 'Unhandled error: DBError: no such table',
    },
  ],
});
