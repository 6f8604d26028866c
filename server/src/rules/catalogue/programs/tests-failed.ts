import { hasFailed } from '../../../cluster/health/containers';
import { describeFailedTests } from '../../../scan/failed-tests';
import { checking } from '../../check';
import type { Rule } from '../../rule';

export const testsFailed: Rule = {
  id: 'tests-failed',
  title: 'Tests failed',
  meaning: 'A pod ran a test suite, such as tempest, and failed because some of the tests did.',
  nextStep:
    "Read each test's traceback in the pod's log, and what the services that it called logged at that time.",
  sample: {
    'pods.json':
      '{"kind":"Pod","metadata":{"name":"tempest-0","namespace":"shop"},"status":{"phase":"Failed","containerStatuses":[{"name":"tests","state":{"terminated":{"exitCode":1,"reason":"Error"}}}]}}',
    'pod-logs/shop/tempest-0/tests.txt': '{0} tempest.scenario.test_net.TestNet.test_ssh [301.2s] ... FAILED',
  },
  severity: 'error',
  course: 'once',
  breaks: ['running'],
  check: checking('Pod', (known, cluster) => {
    if (!hasFailed(known.object)) return undefined;
    return cluster.partsOf(cluster.entityOf(known)).flatMap((container) => {
      const { failedTests = [], lastError } = cluster.outputsOf(container).at(-1) ?? {};
      const [first] = failedTests;
      if (!first) return [];
      const title = describeFailedTests(failedTests.map(({ name }) => name));
      return { title, reason: lastError?.reason, victim: container, place: cluster.placeAt(first.ordinal) };
    });
  }),
};
