import { defineRule } from '../rule';

export const uncleanPreviousExit = defineRule({
  id: 'unclean-previous-exit',
  severity: 'info',
  title: 'The previous API server left its endpoint behind',
  meaning:
    'The API server found its own address still in the kubernetes Service, so the run before this one did not finish a shutdown. It has removed the address and goes on.',
  nextStep: "If that restart was not planned, read the end of the previous run's log.",
  sample:
    "E0314 09:00:00.000001       1 controller.go:155] Found stale data, removed previous endpoints on kubernetes service, apiserver didn't exit successfully previously",
  pattern: /^Found stale data, removed previous endpoints/,
});
