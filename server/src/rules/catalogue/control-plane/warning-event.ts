import type { Rule } from '../../rule';

export const warningEvent: Rule = {
  id: 'warning-event',
  title: 'A controller recorded a warning Event',
  meaning: 'No rule knows the reason that the Event gives.',
  nextStep: "Read the object's events.",
  sample:
    'I0314 09:00:00.000001       1 event.go:307] "Event occurred" object="shop/web" kind="Service" type="Warning" reason="SyncLoadBalancerFailed" message="Error syncing load balancer: no subnet fits"',
  severity: 'info',
  lasting: 'warning',
  role: 'effect',
  reads: {
    pattern: /^(?:Event occurred: Warning: |Event\(v1\.ObjectReference.{0,800}type: 'Warning')/,
    infoStartsWith: ['Event occurred', 'Event(v1.ObjectReference'],
    splitsBy: 'template',
  },
};
