// Puts a webhook incident into words. Successful calls are not logged, so it never says "recovered".
import { greatest } from 'd3-array';
import type { CauseTally, Incident } from '../../analysis/webhook-incidents';
import { CAUSE_NAMES, type WebhookCause } from '../../facts/syntax/webhook';
import type { Related } from '../../rules/check';
import { adviceOnWebhook } from '../../rules/webhook-advice';
import { asSentence, countOf, formatCount, joinParts } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { witnessesOf, type Finding } from '../finding';
import { MIN_QUIET_MS } from '../outcome';
import { describeWhen, lastRecordOf } from './faults';
import type { Description, Phrasing } from './phrasing';
import { withReason } from './title';

const CAUSES: Record<WebhookCause, { noun: string; verb: string }> = {
  'service-not-found': { noun: 'no Service', verb: 'found no Service' },
  'no-endpoints': { noun: 'no ready endpoints', verb: 'found no endpoints' },
  'connection-refused': { noun: 'connection refused', verb: 'refused' },
  timeout: { noun: 'timeout', verb: 'timed out' },
  canceled: { noun: 'canceled by the caller', verb: 'canceled' },
  tls: { noun: 'TLS failure', verb: 'failed TLS' },
  'bad-response': { noun: 'bad response', verb: 'got a bad response' },
  other: { noun: 'error', verb: 'failed' },
};

export function describeIncident(finding: Finding, incident: Incident, say: Phrasing): Description {
  const { name, calls, causes, service } = incident;
  const when = describeWhen(finding, say);
  if (incident.outcome === 'denied') {
    const requests = countOf(calls, 'request');
    return {
      reason: causes[0]?.detail,
      title: withReason(`Webhook ${name} denied ${requests}`, causes[0]?.detail),
      message: `Webhook ${name} denied ${requests} ${when}: ${causes[0]?.detail}`,
      related: lastRecordOf(finding),
    };
  }

  const isClosed = incident.outcome === 'failed-closed';
  const count = countOf(calls, isClosed ? 'request' : 'call');
  const outcome = isClosed
    ? `failed closed: ${count} ${calls === 1 ? 'was' : 'were'} refused ${when}.`
    : `failed open: ${count} failed ${when}, so the webhook was skipped.`;
  return {
    title: withReason(
      `Webhook ${name} failed ${isClosed ? `closed and refused ${count}` : `open and was skipped for ${count}`}`,
      CAUSE_NAMES[causes.at(-1)?.cause ?? 'other'],
    ),
    reason: causes.at(-1)?.detail,
    insight: describeTiming(incident, 'its Service'),
    message: joinParts([
      `Webhook ${name} ${outcome}`,
      describeCauses(causes.toSorted((a, b) => a.first.timeMs - b.first.timeMs)),
      describeTiming(incident, `its Service ${service}`) ?? (service && `Its Service is ${service}.`),
      !say.cluster.isExcerpt && describeSequel(finding, say),
    ]),
    advice: adviceOnWebhook(causes.at(-1)?.cause, incident.service),
    related: relatedTo(finding, incident),
  };
}

function describeCauses(causes: readonly CauseTally[]): string {
  const describe = ({ cause, calls, detail }: CauseTally): string => {
    const needsDetail = cause === 'tls' || cause === 'bad-response' || cause === 'other';
    const notes = joinParts([causes.length > 1 && `${formatCount(calls)}×`, needsDetail && detail], ', ');
    return `${CAUSES[cause].noun}${notes && ` (${notes})`}`;
  };
  return asSentence(`${causes.length > 1 ? 'Causes' : 'Cause'}: ${causes.map(describe).join(', then ')}`);
}

function describeTiming({ serviceCreated, causes }: Incident, service: string): string | undefined {
  const [first] = causes;
  if (!serviceCreated || !first) return undefined;
  const distance = ({ first: call }: CauseTally): string =>
    formatDuration(Math.abs(call.timeMs - serviceCreated.timeMs));
  if (serviceCreated.timeMs <= first.first.timeMs) {
    return `It first failed ${distance(first)} after ${service} was created.`;
  }
  const later = causes.find((tally) => tally.first.timeMs > serviceCreated.timeMs);
  const then = later ? `, then ${CAUSES[later.cause].verb} ${distance(later)} after it was created` : '';
  return `First called ${distance(first)} before ${service} existed${then}.`;
}

function describeSequel(finding: Finding, say: Phrasing): string | undefined {
  const { startMs, endMs } = finding;
  const { run, last } = greatest(witnessesOf(finding), (one) => one.endMs) ?? finding.witness;
  if (!run) return undefined;
  const lastFailure = say.lastFailureOf(finding.lead.fault.entity, run);
  if (lastFailure && lastFailure.ordinal > last.ordinal)
    return `It fails again later, last on ${say.place(lastFailure)}.`;
  const isLastRun = say.cluster.uptimeOf(run)?.isLastRun ?? true;
  const remainingMs = run.endMs - endMs;
  const whole = isLastRun ? say.log.replace('bundle', 'log') : "process's log";
  if (remainingMs < 1) return `The ${whole} ends here.`;
  const remaining = formatDuration(remainingMs);
  // Retries back off, so a short quiet after a long incident proves little.
  if (remainingMs < Math.max(MIN_QUIET_MS, (endMs - startMs) / 4))
    return `The ${whole} ends ${remaining} later, too soon to tell whether it stopped.`;
  return `No more failures in the remaining ${remaining}${isLastRun ? '' : ' of this process'}.`;
}

function relatedTo(finding: Finding, { service, serviceCreated, causes }: Incident): Related[] {
  const creation = serviceCreated ? [{ place: serviceCreated, note: `Service ${service} is created` }] : [];
  const changes = causes
    .slice(1)
    .map(({ first, cause }) => ({ place: first, note: `The cause becomes: ${CAUSES[cause].noun}` }));
  return [...creation, ...changes, ...lastRecordOf(finding)].sort(
    (a, b) => a.place.ordinal - b.place.ordinal,
  );
}
