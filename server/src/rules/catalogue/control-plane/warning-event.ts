import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const warningEvent: Rule = {
  id: 'warning-event',
  title: 'An object has a warning Event',
  meaning:
    'A controller recorded a warning about the object. Events with the same shape of message are counted together.',
  nextStep: "Read the object's status and its other Events.",
  headline: ({ who, victim, reason }) => [
    victim ? `${nameOf(victim, who)} has a warning Event` : `${who} records a warning Event`,
    reason,
  ],
  sample:
    'I0314 09:00:00.000001       1 event.go:307] "Event occurred" object="shop/report" kind="CronJob" type="Warning" reason="TooManyMissedTimes" message="too many missed start times"',
  severity: 'info',
  lasting: 'warning',
  role: 'effect',
  reads: {
    pattern: /^(?:Event occurred: Warning: |Event\(v1\.ObjectReference.{0,800}type: 'Warning')/,
    infoStartsWith: ['Event occurred', 'Event(v1.ObjectReference'],
    splitsBy: 'template',
  },
};
