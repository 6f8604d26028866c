// One fault can be told twice: by the component that met it and, where the objects were collected too, by a check.
import { rollup } from 'd3-array';
import type { RunSummary } from './run-summary';

/** A run that has only the plainer telling gets the key of the fuller one, unless other runs explain it in several ways. */
export function withSameKeys<Run extends RunSummary>(runs: readonly Run[]): Run[] {
  const fuller = rollup(
    runs.flatMap(({ findings }) => findings.filter(({ restates }) => restates !== undefined)),
    (alike) =>
      alike.every(({ restates }) => restates === alike[0]?.restates) ? alike[0]?.restates : undefined,
    ({ key }) => key,
  );
  return runs.map((run) => {
    const own = new Set(run.findings.map(({ key }) => key));
    const findings = run.findings.map((finding) => {
      const key = finding.isEffect ? undefined : fuller.get(finding.key);
      if (key === undefined || own.has(key)) return finding;
      own.add(key);
      return { ...finding, key };
    });
    return { ...run, findings };
  });
}
