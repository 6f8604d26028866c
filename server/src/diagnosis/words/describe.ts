// Puts a finding into words. A huge log has far more findings than anyone is shown, so this waits until asked.
import { joinIncidents } from '../../analysis/webhook-incidents';
import { countOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { witnessesOf, type Finding } from '../finding';
import { describeFault } from './faults';
import type { Description, Phrasing } from './phrasing';
import { describeRequests } from './requests';
import { describeTraces } from './traces';
import { describeIncident } from './webhooks';

export function describeFinding(finding: Finding, say: Phrasing): Description {
  const { rule, place, witness, leftOver } = finding;
  if (leftOver) {
    const title = countOf(leftOver, 'more finding');
    const message = `${title} did not fit in the list; one of them is here. Narrow the log by time or phase to see them.`;
    return { title, message, related: [] };
  }
  const { detail, run } = witness;
  switch (detail?.kind) {
    case 'incident': {
      const all = witnessesOf(finding).flatMap((one) =>
        one.detail?.kind === 'incident' ? one.detail.incident : [],
      );
      const inFileOrder = all.sort((a, b) => a.lastCall.ordinal - b.lastCall.ordinal);
      return describeIncident(finding, joinIncidents(inFileOrder) ?? detail.incident, say);
    }
    case 'traces':
      return describeTraces(detail.cluster, say);
    case 'requests':
      return describeRequests(detail.episode, detail.stall, say);
    case 'restart': {
      const endMs = run?.endMs ?? NaN;
      const gap = place.timeMs >= endMs ? `, ${formatDuration(place.timeMs - endMs)} earlier` : '';
      const message = `${rule.title}: kube-apiserver starts here, and its previous run logged no shutdown and no fatal error. That run's last record is at ${say.time(endMs)}${gap}.`;
      return { title: 'kube-apiserver restarted without a shutdown', message, related: [] };
    }
    default:
      return describeFault(finding, say);
  }
}
