// What an API server's request records show, at `-v=3` or more.
import type { Rule } from '../../rule';
import { clientFlood } from './client-flood';
import { evictionBlocked } from './eviction-blocked';
import { requestsFailing } from './requests-failing';
import { requestsThrottled } from './requests-throttled';
import { slowListRepeats } from './slow-list-repeats';

export const REQUESTS: readonly Rule[] = [
  clientFlood,
  requestsThrottled,
  evictionBlocked,
  requestsFailing,
  slowListRepeats,
];
