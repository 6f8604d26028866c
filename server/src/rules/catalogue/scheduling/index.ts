// Pods that get no node.
import type { Rule } from '../../rule';
import { noNodeFits } from './no-node-fits';
import { podNotConsidered } from './pod-not-considered';

export const SCHEDULING: readonly Rule[] = [noNodeFits, podNotConsidered];
