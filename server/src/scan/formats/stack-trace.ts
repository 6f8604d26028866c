import { STACK_START } from '../stacks/stack-lines';
import { lineFormat } from './format';

/** An exception that no logger wrote: Python's, Java's, .NET's, Node's, Ruby's or Rust's. */
export const stackTrace = lineFormat({
  name: 'stack-trace',
  prefix: new RegExp(`^(?=${STACK_START.source})`),
  wordings: [[/^/, 'error']],
  isQuoted: true,
  samples: [
    {
      lines: [
        'Traceback (most recent call last):',
        '  File "db.py", line 9, in open',
        'ConnectionRefusedError: [Errno 111] Connection refused',
        '',
        'During handling of the above exception, another exception occurred:',
        '',
        'Traceback (most recent call last):',
        '  File "app.py", line 3, in <module>',
        'shop.NoDatabase: db is down',
      ],
      level: 'error',
      says: 'shop.NoDatabase: db is down: ConnectionRefusedError: [Errno 111] Connection refused',
    },
    {
      lines: [
        'Exception in thread "main" java.lang.IllegalStateException: No pool',
        '\tat shop.Main.main(Main.java:7)',
        'Caused by: java.net.UnknownHostException: db',
        '\t... 1 more',
      ],
      level: 'error',
      says: 'Exception in thread "main" java.lang.IllegalStateException: No pool: java.net.UnknownHostException: db',
    },
    {
      lines: [
        'Unhandled exception. System.IO.IOException: Failed to bind',
        ' ---> System.Net.Sockets.SocketException (98): Address in use',
        '   at Shop.Main()',
      ],
      level: 'error',
      says: 'Unhandled exception. System.IO.IOException: Failed to bind: System.Net.Sockets.SocketException (98): Address in use',
    },
    {
      lines: [
        'TypeError: fetch failed',
        '    at main (/app/index.js:3:9) {',
        '  [cause]: Error: connect ECONNREFUSED 10.0.0.7:80',
        '}',
      ],
      level: 'error',
      says: 'TypeError: fetch failed: Error: connect ECONNREFUSED 10.0.0.7:80',
    },
    {
      lines: ["thread 'main' panicked at src/main.rs:4:5:", 'no config file'],
      level: 'error',
      says: "thread 'main' panicked at src/main.rs:4:5: no config file",
    },
  ],
});
