// Puts a finding into words. A huge log has far more findings than anyone is shown, so this waits until asked.
import { joinIncidents } from '../../analysis/webhook-incidents';
import { countOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { witnessesOf, type Finding } from '../finding';
import { commandFor } from './commands';
import { describeFault } from './faults';
import type { Description, Phrasing } from './phrasing';
import { gistOf } from './reason';
import { describeRequests } from './requests';
import { describeTraces } from './traces';
import { describeIncident } from './webhooks';

export function describeFinding(finding: Finding, say: Phrasing): Description {
  const description = describeByKind(finding, say);
  const { reason, advice } = description;
  return {
    ...description,
    reason: reason && gistOf(reason),
    advice: advice && { ...advice, command: commandFor(advice.command, finding, say) },
  };
}

function describeByKind(finding: Finding, say: Phrasing): Description {
  const { place, witness, leftOver } = finding;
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
      const message = `kube-apiserver starts again here, and the process before it logged no shutdown and no fatal error. Its last record is at ${say.time(endMs)}${gap}.`;
      return { title: 'kube-apiserver restarted without a shutdown', message, related: [] };
    }
    default:
      return describeFault(finding, say);
  }
}
