import { DATE_TIME, lineFormat } from './format';

/** Spring Boot 2 and 3. */
export const spring = lineFormat({
  name: 'spring',
  prefix: new RegExp(
    String.raw`^(?<time>${DATE_TIME}) {1,3}(?<level>[A-Z]{4,5}) (?:\[[^\]]{0,200}\] )?\d{1,10} --- (?:\[[^\]]{0,200}\] ){1,3}(?<logger>\S{1,200}) {1,40}:(?: |$)`,
  ),
  continues: 'text',
  samples: [
    {
      lines: [
        '2025-03-14 09:26:53.589 ERROR 1 --- [           main] o.s.boot.SpringApplication               : Application run failed',
        '',
        'org.hibernate.JDBCException: Communications link failure',
        '',
        'The driver has not received any packets.',
        '\tat org.hibernate.Pool.open(Pool.java:12)',
        'Caused by: java.net.ConnectException: Connection refused',
        '\t... 24 common frames omitted',
      ],
      level: 'error',
      time: '2025-03-14 09:26:53.589',
      says: 'Application run failed: java.net.ConnectException: Connection refused',
    },
    {
      lines: [
        '2025-03-14T09:26:53.589Z ERROR 1 --- [shop] [           main] o.s.b.d.LoggingFailureAnalysisReporter   : ',
        '',
        '***************************',
        'APPLICATION FAILED TO START',
        '***************************',
        '',
        'Description:',
        '',
        'Port 8080 was already in use.',
        '',
        'Action:',
        '',
        'Stop the process.',
      ],
      level: 'error',
      time: '2025-03-14 09:26:53.589 +00:00',
      says: 'APPLICATION FAILED TO START: Port 8080 was already in use.',
    },
  ],
});
