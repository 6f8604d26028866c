import { lineFormat } from './format';

/** Its FATAL ends one session, and only PANIC ends the server. */
export const postgresql = lineFormat({
  name: 'postgresql',
  prefix:
    /^(?<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d{3})?(?: UTC| GMT| [+-]\d\d)?)(?: [A-Z]{3,5})? \[\d{1,10}(?:-\d{1,10})?\]:? (?:\S{1,200} )?(?<level>[A-Z]{3,9}\d?): {2}/,
  levels: { FATAL: 'error', DETAIL: 'info', HINT: 'info', STATEMENT: 'info', CONTEXT: 'info' },
  samples: [
    {
      lines: ['2025-03-14 09:26:53.589 UTC [71] FATAL:  password authentication failed for user "shop"'],
      level: 'error',
      time: '2025-03-14 09:26:53.589 +00:00',
      says: 'password authentication failed for user "shop"',
    },
  ],
});
