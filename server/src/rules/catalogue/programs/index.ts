// What stands beside klog: other loggers, and the CI job.
import type { Rule } from '../../rule';
import { neighbourError } from './neighbour-error';
import { reconcileFailed } from './reconcile-failed';
import { taskFailed } from './task-failed';

export const PROGRAMS: readonly Rule[] = [reconcileFailed, neighbourError, taskFailed];
