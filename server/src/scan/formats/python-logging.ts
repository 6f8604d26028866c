import { lineFormat } from './format';

/** The `logging` module's default. */
export const pythonLogging = lineFormat({
  name: 'python',
  prefix: /^(?<level>DEBUG|INFO|WARNING|ERROR|CRITICAL):(?<logger>[\w.-]{1,200}):/,
  samples: [
    {
      lines: [
        'ERROR:root:Could not load',
        'Traceback (most recent call last):',
        '  File "app.py", line 3, in load',
        "KeyError: 'port'",
      ],
      level: 'error',
      says: "Could not load: KeyError: 'port'",
    },
  ],
});
