import { DATE_TIME, lineFormat } from './format';

/** The Common Log Format and its extensions, and Envoy's. A request's status is no level: it is often the client's fault. */
export const accessLog = lineFormat({
  name: 'access-log',
  prefix: new RegExp(
    String.raw`^(?=(?:\S{1,200} (?:- )?\S{1,100} \S{1,100} )?\[(?<time>\d\d/[A-Z][a-z]{2}/\d{4}[: ][\d:]{8}(?: [+-]\d{4})?|${DATE_TIME})\] ")`,
  ),
  continues: 'never',
  samples: [
    {
      lines: ['10.0.0.7 - - [14/Mar/2025:09:26:53 +0800] "GET /error HTTP/1.1" 200 12'],
      level: 'info',
      time: '2025-03-14 09:26:53.000 +08:00',
      says: '10.0.0.7 - - [14/Mar/2025:09:26:53 +0800] "GET /error HTTP/1.1" 200 12',
    },
    {
      lines: ['[2025-03-14T09:26:53.589Z] "GET / HTTP/1.1" 503 UF'],
      level: 'info',
      time: '2025-03-14 09:26:53.589 +00:00',
      says: '[2025-03-14T09:26:53.589Z] "GET / HTTP/1.1" 503 UF',
    },
  ],
});
