import { lineFormat } from './format';

const PROGRAM = String.raw`[\w./-]{1,200}`;
/** What C's `strerror` says for the errors that stop a container. */
const SYSTEM_ERROR =
  '(?:[Pp]ermission denied|[Nn]o such file or directory|Read-only file system|Operation not permitted|[Ee]xec format error|No space left on device|(?:command )?not found)';

/** How shells and Unix tools complain: their own name, then a line's number, the word "error" or the system's own words. */
export const unixError = lineFormat({
  name: 'command',
  prefix: new RegExp(
    String.raw`^(?=(?:exec )?${PROGRAM}(?::\d{1,5})?: (?:(?:error|fatal|FATAL): |line \d+: |(?:.{0,400}: )?${SYSTEM_ERROR}\.?$))`,
  ),
  wordings: [[/^/, 'error']],
  isQuoted: true,
  samples: [
    ...[
      '/start.sh: line 9: /etc/passwd: Read-only file system',
      "mkdir: cannot create directory '/data': Permission denied",
      'exec /app: exec format error',
      'standard_init_linux.go:228: exec user process caused: exec format error',
    ].map((line) => ({ lines: [line], level: 'error' as const, says: line })),
    {
      lines: ['seed.py: error: 1 validation error for Settings', 'port', '  Input should be a valid integer'],
      level: 'error',
      says: 'seed.py: error: 1 validation error for Settings: port Input should be a valid integer',
    },
  ],
});
