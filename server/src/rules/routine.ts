import type { Entry } from '../scan/entry';
import { classify } from './classify';

/** What every component says as it starts and stops its parts. */
const CHATTER =
  /"?(?:FLAG: --|Starting (?!Kubernetes|kubelet|" version)|Started (?:controller|")|Waiting for (?:caches|informer caches|initial CRD)|waiting for initial CRD|Caches (?:are synced|populated)|Shutting down (?!kubernetes service endpoint)|quota (?:admission added evaluator|evaluator worker shutdown)|QuotaMonitor created|Loaded \d+ \w+ admission|API group "[^"]*" is not enabled|Running API Priority|Golang settings|parsed scheme: |ccResolverWrapper: |ClientConn switching balancer|OpenAPI AggregationController: )/y;

/** Noise that a reader can do without. Errors never are. */
export function isRoutineNoise(entry: Entry): boolean {
  if (entry.kind !== 'record' || entry.level === 'error' || entry.level === 'fatal') return false;
  if (entry.level === 'info' && entry.opensWith(CHATTER) && !entry.opensWith(/"Starting" version/y))
    return true;
  return classify(entry, true)?.rule.isRoutine === true;
}
