import { range } from 'd3-array';
import type { Rule } from '../rule';

interface Batch {
  readonly any: RegExp;
  readonly members: readonly { readonly rule: Rule; readonly pattern: RegExp }[];
}

/** One pass of a dozen joined patterns costs about as much as two of them alone. */
const BATCH_SIZE = 12;

/** Rules in order, with one of their patterns at hand. */
export class RuleSet {
  private readonly batches: readonly Batch[];

  constructor(rules: readonly Rule[], field: 'cause' | 'pattern' = 'pattern') {
    const all = rules.flatMap((rule) => (rule.reads?.[field] ? { rule, pattern: rule.reads[field] } : []));
    this.batches = range(0, all.length, BATCH_SIZE).map((start) => {
      const members = all.slice(start, start + BATCH_SIZE);
      return { members, any: new RegExp(members.map(({ pattern }) => pattern.source).join('|')) };
    });
  }

  /** The first rule that matches. */
  first(text: string): Rule | undefined {
    const batch = this.batches.find(({ any }) => any.test(text));
    return batch?.members.find(({ pattern }) => pattern.test(text))?.rule;
  }

  /** The rule whose match stands last in the text. */
  innermost(text: string): Rule | undefined {
    let found: Rule | undefined;
    let foundAt = -1;
    for (const { any, members } of this.batches) {
      if (!any.test(text)) continue;
      for (const { rule, pattern } of members) {
        const at = text.search(pattern);
        if (at > foundAt) [found, foundAt] = [rule, at];
      }
    }
    return found;
  }
}
