import type { LogRecord } from '../../scan/record';
import { symptoms } from './symptoms';

/** What every component says as it starts and stops its parts. */
const CHATTER =
  /^"?(?:FLAG: --|Starting (?!Kubernetes|kubelet|" version)|Started (?:controller|")|Waiting for (?:caches|informer caches|initial CRD)|waiting for initial CRD|Caches (?:are synced|populated)|Shutting down (?!kubernetes service endpoint)|quota (?:admission added evaluator|evaluator worker shutdown)|QuotaMonitor created|Loaded \d+ \w+ admission|API group "[^"]*" is not enabled|Running API Priority|Golang settings|parsed scheme: |ccResolverWrapper: |ClientConn switching balancer|OpenAPI AggregationController: )/;

/** Noise that a reader can do without. Errors never are. */
export function isRoutineNoise(record: LogRecord): boolean {
  const { kind, level, message } = record;
  if (kind !== 'klog' || level === 'error' || level === 'fatal') return false;
  if (level === 'info' && CHATTER.test(message)) return true;
  return symptoms.extract(record)?.isNoise ?? false;
}
