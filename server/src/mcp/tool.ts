// What a tool is, and how its arguments are checked.
import * as v from 'valibot';
import { quoted, unknownWord } from '../config/wording';
import type { ReadWatch } from '../model/read-bundle';
import { UserError } from '../user-error';
import type { Page } from './page';
import type { Reader } from './reader';

type Schema<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>;

interface Definition<Entries extends v.ObjectEntries> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** In characters. */
  readonly budget: number;
  /** Each has a description, which also tells a caller how to mend it. */
  readonly takes: Entries;
  readonly answer: (given: v.InferOutput<Schema<Entries>>, reader: Reader, watch: ReadWatch) => Promise<Page>;
}

export interface Tool extends Pick<Definition<v.ObjectEntries>, 'name' | 'title' | 'description' | 'budget'> {
  readonly schema: v.GenericSchema;
  /** Bad arguments are a `UserError`. */
  readonly answer: (given: unknown, reader: Reader, watch: ReadWatch) => Promise<Page>;
}

export function defineTool<Entries extends v.ObjectEntries>({
  takes,
  answer,
  ...about
}: Definition<Entries>): Tool {
  const schema = v.strictObject(takes);
  return {
    ...about,
    schema,
    answer(given, reader, watch) {
      const { success, output, issues } = v.safeParse(schema, given);
      if (success) return answer(output, reader, watch);
      throw new UserError([...new Set(issues.map((issue) => describeIssue(issue, takes)))].join(' '));
    },
  };
}

function describeIssue({ path, input }: v.BaseIssue<unknown>, takes: v.ObjectEntries): string {
  const [name, names] = [String(path?.[0].key), Object.keys(takes)];
  const schema = names.includes(name) ? takes[name] : undefined;
  if (!schema) return unknownWord(name, 'an argument of this tool', names);
  return `${quoted(name)} is ${input === undefined ? 'missing' : 'not valid'}. ${v.getDescription(schema)}`;
}
