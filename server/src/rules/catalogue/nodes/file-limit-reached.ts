import type { Rule } from '../../rule';

export const fileLimitReached: Rule = {
  id: 'file-limit-reached',
  title: 'The process has too many open files',
  meaning:
    "The limit on open files is reached, so connections and files cannot be opened. Where a file watcher fails so, the limit is inotify's.",
  nextStep: 'Raise its LimitNOFILE, and look for a leak.',
  headline: ({ who }) => `${who} has too many open files`,
  sample:
    'E0314 09:00:00.000001       1 server.go:310] http: Accept error: accept tcp [::]:10250: accept4: too many open files; retrying in 1s',
  severity: 'error',
  reads: {
    cause: /too many open files/,
  },
};
