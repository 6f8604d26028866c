// A finding's key as a baseline holds it: without a secret, and without what only this cluster has.
import { group } from 'd3-array';
import type { Finding } from '../diagnosis/finding';
import { maskValues } from '../facts/message-template';
import type { Rule } from '../rules/rule';
import { maskCredentials } from '../text/credentials';
import type { ComparableRun } from './comparable-run';

const VARYING = new RegExp(
  [
    /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/,
    /\d{1,3}(?:[.-]\d{1,3}){3}(?::\d+)?/,
    /\[[\da-f:]{2,40}\](?::\d+)?/,
    // A port, a time or a hash, but not a short version.
    /\d{4,}|(?=[a-f]{0,63}\d)[\da-f]{7,64}/,
    // What Kubernetes generates has no vowels.
    /(?<=-)(?!https\b|\w\wsql\b)[2-9b-df-hj-np-tvwxz]{5,10}/,
  ]
    .map(({ source }) => `(?<![a-z\\d])(?:${source})(?![a-z\\d])`)
    .join('|'),
  'g',
);
/** A pod's name has one generated part or two. */
const MASKS_IN_A_ROW = /#(?:-#)+/g;

export function findingsByLastingKey({ findings, nodeNames }: ComparableRun): Map<string, Finding[]> {
  const keyOf = lastingKeyOf(nodeNames);
  return group(findings, ({ key, rule }) => keyOf(rule, key));
}

/** For a run with these nodes. */
export function lastingKeyOf(
  nodeNames: readonly string[],
): (rule: Pick<Rule, 'id' | 'reads'>, key: string) => string {
  // In a static pod's key, a node's number is gone as if it were a replica's.
  const nodes = new Set(nodeNames.flatMap((name) => [name, name.replace(/-\d+$/, '')]));
  return (rule, key) => {
    const particular = key.slice(rule.id.length + 1);
    if (!particular) return key;
    // Such a key is a source file, if it has one, and the words of a message.
    if (rule.reads?.splitsBy)
      return `${rule.id}/${particular.replace(/^([\w.-]+\.go )?(.*)/s, maskAfterFile)}`;
    const name = maskCredentials(particular).replace(/[a-z\d][a-z\d.-]*/gi, (word) =>
      withoutNode(word, nodes),
    );
    return `${rule.id}/${name.replace(VARYING, '#').replace(MASKS_IN_A_ROW, '#')}`;
  };
}

function maskAfterFile(_: string, file: string | undefined, words: string): string {
  return (file ?? '') + maskValues(words);
}

/** A static pod's name ends with its node's. */
function withoutNode(name: string, nodes: ReadonlySet<string>): string {
  const start = [...name.matchAll(/^|(?<=-)/g)].find(({ index }) => nodes.has(name.slice(index)));
  return start ? `${name.slice(0, start.index)}#` : name;
}
