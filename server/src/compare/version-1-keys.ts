// Baselines and reports of version 1 hold keys that were made in other ways than today's.
import { lastingKeyOf } from '../diagnosis/identity';
import { templateOf } from '../facts/message-template';
import { findRule } from '../rules/catalogue';

const BLANKED_THEN =
  /(?<![a-z\d])(?:\d{4,}|(?<=#:)\d+|(?<=-)(?!https\b|\w\wsql\b)[2-9b-df-hj-np-tvwxz]{5,10})(?![a-z\d])/g;
/** It read only the start of a message. */
const MAX_WORDS = 16;

/** A saved report's key may have nodes, addresses and a message's values in it. Today's comes back as it is. */
export function todaysKeyOf(key: string, nodeNames: ReadonlySet<string> = new Set()): string {
  const [, rule = '', file = '', words = ''] = /^([^/]*)\/([\w.-]*\.\w+ | )?(.*)/s.exec(key) ?? [];
  return lastingKeyOf(
    findRule(rule)?.reads?.splitsBy ? `${rule}/${file}${templateOf(words)}` : key,
    nodeNames,
  );
}

/** A baseline blanked more of a key than a finding does today, so the two are compared by the words that both keep. */
export function asInVersion1(key: string): string {
  const [rule, ...subject] = todaysKeyOf(key.replace(/"[^"]*(?:"|$)/g, '#')).split('/');
  const words =
    subject
      .join('/')
      .replace(BLANKED_THEN, '')
      .match(/[a-z\d]+/gi) ?? [];
  return [rule, ...words.slice(0, MAX_WORDS)].join(' ');
}
