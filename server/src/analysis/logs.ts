// The logs of a bundle. A file holds one, unless section lines name several.
import { group } from 'd3-array';
import type { Component } from '../facts/components';
import type { Provenance } from '../facts/provenance';
import type { Success } from '../facts/successes';
import type { RecordForm } from '../scan/record';
import { countWhile, type FactRow } from '../store/table';
import type { Run, Span } from './run';
import type { Totals } from './totals';

export interface FileSpan extends Span {
  readonly path: string;
  readonly provenance: Provenance;
  /** Otherwise it holds API objects, or a CI job's own output. */
  readonly isLog: boolean;
}

export interface LogSpan extends FileSpan {
  /** Its file's position among the files. */
  readonly file: number;
}

export interface BundledLog extends LogSpan {
  readonly totals: Totals;
  /** `klog`, the name of another format, or `text`. */
  readonly format: string;
  /** A log may hold several components. Then none is named. */
  readonly component: Component | undefined;
}

interface FactsBySpan<Fact> {
  within(spans: readonly Span[]): Iterable<FactRow<Fact>>;
}

export function splitIntoLogs(
  files: readonly FileSpan[],
  sections: FactsBySpan<string>,
  provenanceOf: (heading: string) => Provenance | undefined,
): LogSpan[] {
  return files.flatMap(({ path, from, to, provenance, isLog }, file) => {
    const headings = [...sections.within([{ from, to }])].map(({ place, fact }) => ({
      from: place.ordinal,
      named: provenanceOf(fact),
    }));
    const starts = headings.filter(({ named }, index) => named ?? headings[index - 1]?.named);
    return [...(starts[0]?.from === from ? [] : [{ from, named: undefined }]), ...starts].map(
      (start, index, all) => ({
        path,
        file,
        isLog,
        from: start.from,
        to: all[index + 1]?.from ?? to,
        provenance: { ...provenance, ...start.named },
      }),
    );
  });
}

export function describeLogs(
  logs: readonly (LogSpan & { readonly totals: Totals })[],
  runs: readonly Run[],
  loggers: FactsBySpan<RecordForm>,
  successes: FactsBySpan<Success>,
  nodeOfPod: (namespace: string, pod: string) => string | undefined,
): BundledLog[] {
  const logsOf = ({ spans }: Run): Set<unknown> => new Set(spans.map(({ from }) => logAt(logs, from)));
  const byLog = group(
    runs.flatMap((run) => [...logsOf(run)].map((log) => ({ log, run }))),
    ({ log }) => log,
  );
  return logs.map((log) => {
    const { totals, provenance } = log;
    const own = (byLog.get(log) ?? []).filter(({ run }) => !totals.isKlog || run.recordKind === 'klog');
    const [first] = loggers.within([log]);
    const nodes = [...successes.within([log])].filter(({ fact }) => fact.kind === 'node registered');
    return {
      ...log,
      provenance: {
        ...provenance,
        node:
          provenance.node ??
          nodeOfPod(provenance.namespace ?? '', provenance.pod ?? '') ??
          sole(nodes.map(({ fact }) => fact.subject?.name)),
      },
      format: totals.isKlog ? 'klog' : (first?.fact ?? 'text'),
      component: sole(own.map(({ run }) => run.component)),
    };
  });
}

export function logAt<Log extends Span>(logs: readonly Log[], ordinal: number): Log | undefined {
  return logs[countWhile(logs.length, (index) => (logs[index]?.from ?? 0) <= ordinal) - 1];
}

/** What to call whoever wrote it: `kubelet`, or a container's name. */
export function writerOf({ component, provenance: { container, unit } }: BundledLog): string | undefined {
  return component ?? container ?? unit;
}

function sole<Name>(names: readonly (Name | undefined)[]): Name | undefined {
  const [only, another] = new Set(names.filter(Boolean));
  return another ? undefined : only;
}
