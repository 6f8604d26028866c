import type { Rule } from '../../rule';

export const creationRace: Rule = {
  id: 'creation-race',
  title: 'Another writer created it first',
  meaning: 'Two replicas, or two attempts, tried to create one object, and it exists now.',
  nextStep: 'Nothing, unless it keeps happening.',
  headline: ({ who }) => `${who} tried to create an object that already exists`,
  sample:
    'E0314 09:00:00.000001       1 leaderelection.go:440] error initially creating leader election record: leases.coordination.k8s.io "shop-lock" already exists',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern:
      /^(?:[Ee]rror initially creating le|v\d\S* failed with ?: apiservices|Unable to perform initial Kubernetes service init|[Uu]nable to sync kubernetes service).{0,300}(?:already exists|already allocated|namespaces "default" not found)|^Pod has been assigned to node|is already assigned to node "/,
  },
};
