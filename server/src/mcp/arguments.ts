// The arguments that several tools take. They have the names of the command line's flags.
import * as v from 'valibot';
import type { Query } from '../protocol';
import { LEVELS } from '../scan/header';

const MAX_PATHS = 1000;
const MAX_CONTEXT = 10;
const MAX_TEXT_LENGTH = 4096;

export const TEXT = v.pipe(v.string(), v.minLength(1), v.maxLength(MAX_TEXT_LENGTH));

type Optional<Value> = v.GenericSchema<Value | undefined> &
  v.OptionalSchema<v.GenericSchema<Value>, undefined>;

export function optional<Value>(schema: v.GenericSchema<Value>, description: string): Optional<Value> {
  return v.pipe(v.optional(schema), v.description(description));
}

export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

export function pathList(description: string): v.GenericSchema<string[]> {
  return v.pipe(v.array(TEXT), v.minLength(1), v.maxLength(MAX_PATHS), v.description(description));
}

export const COMMON = {
  config: optional(TEXT, "The path of the team's configuration, instead of the folder's .kube-klog.json."),
  offset: optional(
    wholeNumber(0, Number.MAX_SAFE_INTEGER),
    'How many entries to skip, as a number. An answer that does not fit gives the next.',
  ),
};

export const ONE_RUN = {
  paths: pathList('A list of the logs, folders or archives of one run, such as ["artifacts.tar.gz"].'),
  baseline: optional(
    v.pipe(v.array(TEXT), v.maxLength(MAX_PATHS)),
    'A list of good runs or saved baselines to compare with; [] for none, whatever the configuration names. Give the same in each call, since ids such as F1 depend on it.',
  ),
  ...COMMON,
};

export const CONTEXT = optional(
  wholeNumber(0, MAX_CONTEXT),
  `How many records of the same log to give on either side, as a number up to ${MAX_CONTEXT}.`,
);

export const CONDITIONS = {
  level: optional(v.picklist(LEVELS), `This level and worse: ${LEVELS.join(', ')}.`),
  about: optional(
    TEXT,
    'About this pod, node, Service or image: NAME, NAMESPACE/NAME or KIND/NAMESPACE/NAME.',
  ),
  component: optional(TEXT, 'Written by the component, container or unit of this name, such as "kubelet".'),
  file: optional(TEXT, 'In this file of the bundle, by the path that a citation gives.'),
  rule: optional(TEXT, 'The records of the findings of the rule with this id.'),
  phase: optional(TEXT, 'In the install or phase of this name, as the report has it.'),
  since: optional(TEXT, `From this time on the log's clock: "15:44", "15:44:41.516" or "2026-07-29 15:44".`),
  until: optional(TEXT, 'Up to this time, written like "since".'),
  source: optional(TEXT, 'Written by this source file: "dispatcher.go" or "dispatcher.go:210".'),
  contains: optional(TEXT, 'With this literal text, in either case.'),
  requests: optional(v.boolean(), 'If true, the requests that an API server logs at -v=3.'),
  slowerThan: optional(
    TEXT,
    'Traces, or with "requests" requests, that took at least this long: "500ms" or "3s".',
  ),
  hideRoutine: optional(v.boolean(), 'If true, the routine noise of start-up and shutdown is left out.'),
};

export function queryOf({
  file,
  ...conditions
}: v.InferOutput<v.ObjectSchema<typeof CONDITIONS, undefined>>): Query {
  return {
    ...conditions,
    paths: file === undefined ? undefined : [file],
    hidesCredentials: true,
  };
}
