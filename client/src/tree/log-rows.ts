// A bundle's logs in the tree, by node and component.
import { groups, sum } from 'd3-array';
import plur from 'plur';
import type { OverviewLog, Query } from '../../../server/src/protocol';
import type { TreeRow } from './tree-row';

const NO_NODE = 'Node not known';

export function logsRow(logs: readonly OverviewLog[]): TreeRow {
  const byNode = groups(logs, ({ node }) => node ?? NO_NODE).sort(
    ([a], [b]) => Number(a === NO_NODE) - Number(b === NO_NODE) || a.localeCompare(b),
  );
  const nodeRows = (): TreeRow[] =>
    byNode.map(([node, ofNode]) => ({
      ...counted(node, ofNode, { paths: pathsOf(ofNode) }),
      id: `node ${node}`,
      icon: 'server',
      isUnfolded: byNode.length === 1,
      children: () => writerRows(node, ofNode),
    }));
  return {
    id: 'Logs',
    label: 'Logs',
    description: String(logs.length),
    query: {},
    isUnfolded: true,
    children: logs.some(({ node }) => node) ? nodeRows : () => writerRows(NO_NODE, logs),
  };
}

function writerRows(node: string, logs: readonly OverviewLog[]): TreeRow[] {
  return groups(logs, ({ writer, label }) => writer ?? label)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([writer, own]) => {
      const [only, another] = own;
      if (only && !another) return logRow(writer, only);
      return {
        ...counted(writer, own, queryOf(own)),
        id: `writer ${node} ${writer}`,
        icon: 'files',
        children: () => own.map((log) => logRow(nameAmongSiblings(log), log)),
      };
    });
}

function logRow(label: string, log: OverviewLog): TreeRow {
  return { ...counted(label, [log], queryOf([log])), item: log, icon: 'output', tooltip: log.label };
}

function nameAmongSiblings({ pod, label }: OverviewLog): string {
  return pod ? `${label.slice(label.lastIndexOf('/') + 1)} of ${pod}` : label;
}

/** One file may hold several components. */
function queryOf(logs: readonly OverviewLog[]): Query {
  return { paths: pathsOf(logs), component: logs[0]?.writer };
}

export function pathsOf(logs: readonly OverviewLog[]): string[] {
  return [...new Set(logs.map(({ label }) => label))];
}

function counted(label: string, logs: readonly OverviewLog[], query: Query): TreeRow {
  return { label, description: describeRecords(logs), query };
}

export function describeRecords(logs: readonly OverviewLog[]): string {
  const countOf = (count: number, noun: string): string =>
    `${count.toLocaleString('en-GB')} ${plur(noun, count)}`;
  const [records, errors] = [sum(logs, (log) => log.records), sum(logs, (log) => log.errors)];
  if (records === 0) return 'plain text';
  return `${countOf(records, 'record')}${errors > 0 ? `, ${countOf(errors, 'error')}` : ''}`;
}
