import { expect, test } from 'vitest';
import { cellsOf } from '../../../server/src/features/objects/columns';

const waiting = (reason) => ({ phase: 'waiting', reason });
const exited = (exitCode, reason) => ({ phase: 'terminated', exitCode, reason });
const RUNNING = { phase: 'running' };

test.each([
  ['Running', [], [RUNNING]],
  ['CrashLoopBackOff', [], [RUNNING, waiting('CrashLoopBackOff')]],
  ['Init:1/2', [exited(0, 'Completed'), RUNNING], [waiting('PodInitializing')]],
  ['Init:Error', [exited(1, 'Error')], [waiting('PodInitializing')]],
  ['ExitCode:3', [], [exited(3)]],
  ['NotReady', [], [exited(0, 'Completed'), RUNNING]],
  ['Terminating', [], [RUNNING], { isDeleted: true }],
  ['Evicted', [], [], { phase: 'Failed', reason: 'Evicted' }],
])("a pod's status is %s where kubectl's is", (status, inits, containers, fields) => {
  const statuses = [...inits, ...containers].map((state, at) => ({
    name: `c${at}`,
    isInit: at < inits.length,
    state,
  }));
  expect(cellsOf({ kind: 'Pod', spec: {}, phase: 'Running', statuses, ...fields }).STATUS).toBe(status);
});
