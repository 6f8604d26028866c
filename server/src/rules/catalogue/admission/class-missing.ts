import { fullNameOf, workloadOf } from '../../../facts/subject';
import { checkingRefusals } from '../../refusals';
import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const classMissing: Rule = {
  id: 'class-missing',
  title: 'A PriorityClass or a RuntimeClass does not exist',
  meaning: 'Pods that name it are refused until it is created.',
  nextStep: 'Create the class, or correct priorityClassName or runtimeClassName.',
  headline: ({ subject, quotation }) => {
    const priority = capture(quotation, /no PriorityClass with name (\S+)/);
    const name = priority
      ? `PriorityClass ${priority}`
      : `RuntimeClass ${capture(quotation, /RuntimeClass "([^"]+)/)}`;
    return `${name} does not exist, so ${subject ? `the pods of ${fullNameOf(subject)}` : 'pods'} are refused`;
  },
  advice: () => 'kubectl get priorityclasses,runtimeclasses',
  severity: 'error',
  breaks: ['admission'],
  sample:
    'E0314 09:00:00.000001       1 replica_set.go:557] sync "shop/web-5d9c" failed with pods "web-5d9c-" is forbidden: no PriorityClass with name high was found',
  reads: {
    pattern: /no PriorityClass with name \S+ was found|pod rejected: RuntimeClass "/,
    subject: workloadOf,
  },
  check: checkingRefusals(['class'], ({ kind, name }, { namespace, what }) => ({
    title: `${kind} ${name} does not exist, so the API server refuses ${what} in ${namespace}`,
  })),
};
