// The tests that a runner says have failed, in a pod's log or quoted in a job's console.
import { countOf, listOf } from '../text/phrases';

/** stestr, which tempest runs: `{0} a.b.Class.test [301.2s] ... FAILED`, or `{0} setUpClass (a.b.Class) [0s] ... FAILED`. */
const FAILED_TEST = /^[\s"]*\{\d+\} (?:\w+ \(([\w.]+)\)|([\w.]+))\S* (?:\[[\d.]+s\] )?\.\.\. FAILED/;

/** More than a whole suite has. */
export const MAX_FAILED_TESTS = 5000;

export function failedTestIn(line: string): string | undefined {
  const match = line.includes('... FAILED') ? FAILED_TEST.exec(line) : null;
  return match?.[1] ?? match?.[2];
}

/** `2 tests failed: TestNet.test_ssh and TestDisk.test_boot`, or '' for none. */
export function describeFailedTests(ids: readonly string[]): string {
  const names = [...new Set(ids)].map((id) => id.replace(/^(?:[a-z_0-9]+\.)+(?=[A-Z])/, ''));
  return names.length === 0 ? '' : `${countOf(names.length, 'test')} failed: ${listOf(names)}`;
}
