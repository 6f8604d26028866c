// Whose record it is: its file says, unless a wrapper on the line knows better.
import type { BundledLog } from '../analysis/logs';
import type { Provenance } from '../facts/provenance';
import { logOf, nodeNamesOf, type LogModel } from './log-model';
import { memoise } from '../store/memoise';
import type { RecordRow } from '../store/table';

export interface RecordSource extends Provenance {
  readonly log: BundledLog;
  /** A wrapper names it, so its log may hold others. */
  readonly isOneOfMany: boolean;
}

/** As `kubectl logs --prefix` and a merged view write them. A pod's namespace and an attempt may be there too. */
const LABELLED_POD = /(?:^| )pod\/(?:([\w.-]+)\/(?=[\w.-]+\/))?([\w.-]+)\/([\w.-]+)(?:\[\d+\])?$/;
const LABELLED_UNIT = /(?:^| )node\/(?:([\w.-]+)\/)?([\w.-]+)$/;
const JOURNAL_UNIT = /(?:^| )([\w.-]+) (?:[\w./-]{0,60}\/)?([\w.-]+(?=\[\d+\]$)|kernel$)/;

/** One for each stream of each log. */
const sourcesOf = memoise((model: LogModel): ReadonlyMap<BundledLog, Map<string, RecordSource>> => {
  const sourcesIn = (log: BundledLog): Map<string, RecordSource> => {
    const sources = new Map<string, RecordSource>();
    for (const { stream, kind } of model.records.between(log.from, log.to))
      if (kind !== 'copy' && !sources.has(stream))
        sources.set(stream, identify(log, model.renames.get(stream) ?? stream));
    return sources;
  };
  return new Map(model.logs.map((log) => [log, sourcesIn(log)]));
});

export function allSourcesOf(model: LogModel): RecordSource[] {
  return [...sourcesOf(model).values()].flatMap((sources) => [...sources.values()]);
}

/** A journal names its host on each line, and so in each label. */
export function hostsOf(model: LogModel): string[] {
  return [...nodeNamesOf(model), ...allSourcesOf(model).flatMap(({ node }) => node ?? [])];
}

export function sourceOf(
  model: LogModel,
  record: Pick<RecordRow, 'ordinal' | 'stream'>,
): RecordSource | undefined {
  const log = logOf(model, record);
  return log && sourcesOf(model).get(log)?.get(record.stream);
}

function identify(log: BundledLog, stream: string): RecordSource {
  const { provenance, isLog } = log;
  if (!isLog) return { log, isOneOfMany: false };
  if (provenance.pod) return { ...provenance, log, isOneOfMany: false };
  const [, namespace, pod, container] = LABELLED_POD.exec(stream) ?? [];
  if (pod) return { namespace, pod, container, log, isOneOfMany: true };
  const [, node = provenance.node, unit] = LABELLED_UNIT.exec(stream) ?? JOURNAL_UNIT.exec(stream) ?? [];
  return unit ? { node, unit, log, isOneOfMany: true } : { ...provenance, log, isOneOfMany: false };
}
