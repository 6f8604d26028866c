import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const namespaceTerminating: Rule = {
  id: 'namespace-terminating',
  title: 'A namespace is being deleted',
  meaning:
    'Nothing new can be created in a namespace that is being deleted, and its deletion waits for what is left in it.',
  nextStep: 'Nothing, unless it keeps happening: then look for a finalizer that holds the namespace.',
  headline: ({ quotation }) => {
    const name = capture(quotation, /in namespace:? ([\w-]+)/);
    return `${name ? `Namespace ${name}` : 'A namespace'} is being deleted`;
  },
  sample:
    'E0314 09:00:00.000001       1 controller.go:329] "Reconciler error" err="secrets \\"db\\" is forbidden: unable to create new content in namespace shop because it is being terminated"',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern: /because it is being terminated|unexpected items still remain in namespace/,
  },
};
