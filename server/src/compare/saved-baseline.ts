// The stored form of a baseline. Every version that was released must open for ever.
import * as v from 'valibot';
import { UserError } from '../user-error';
import type { Baseline } from './baseline';

const VERSION = 2;

const amount = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const runs = v.pipe(amount, v.minValue(1));

const HEADER = v.object({ baseline: v.literal('kube-klog'), version: runs });

const LENGTH = v.object({ durationMs: amount, open: v.boolean() });

const SAMPLE = v.object({
  offsetMs: amount,
  durationMs: amount,
  evidenceMs: amount,
  open: v.boolean(),
  next: v.nullable(v.string()),
  task: v.optional(LENGTH),
  pods: v.optional(LENGTH),
});

const GRAVEST = { severity: v.picklist(['error', 'warning', 'info']), ongoing: v.nullable(v.boolean()) };

/**
 * Fields that it does not know are dropped, so one may be added without a new version. Version 1 has no `victims`, and
 * coarser keys. A finding of it keeps both marks when it is merged into a later baseline.
 */
const BODY = v.object({
  runs,
  durationMs: amount,
  components: v.array(v.string()),
  findings: v.array(
    v.object({
      key: v.string(),
      title: v.string(),
      runs,
      ...GRAVEST,
      records: amount,
      durationMs: amount,
      victims: v.nullish(v.array(v.object({ name: v.string(), ...GRAVEST, replicas: amount })), null),
    }),
  ),
  phases: v.array(
    v.pipe(
      v.object({
        name: v.string(),
        nameInLog: v.nullish(v.string()),
        kind: v.picklist(['startup', 'bootstrap', 'install', 'activity', 'shutdown']),
        samples: v.pipe(v.array(SAMPLE), v.nonEmpty()),
      }),
      v.transform(({ name, nameInLog = name, kind, samples }) => ({ name, nameInLog, kind, samples })),
    ),
  ),
  hasAllMessages: v.boolean(),
  messages: v.array(v.string()),
});

export function formatBaseline(baseline: Baseline): string {
  return `${JSON.stringify({ baseline: 'kube-klog', version: VERSION, ...baseline }, null, 2)}\n`;
}

export function parseBaseline(text: string, name: string): Baseline {
  const damaged = (reason: string): UserError =>
    new UserError(`${name} is a damaged baseline: ${reason}. Save it again with "kube-klog baseline".`);
  const checked = <Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> => {
    const { issues, output } = v.safeParse(schema, value, { abortEarly: true });
    if (issues) throw damaged(`"${v.getDotPath(issues[0])}" is missing or wrong`);
    return output;
  };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged('it is cut off, or is not valid JSON');
  }
  const { version } = checked(HEADER, json);
  if (version > VERSION)
    throw new UserError(
      `${name} is a baseline of version ${version}, from a later kube-klog. This one reads up to version ${VERSION}: update it, or save the baseline again.`,
    );
  return checked(BODY, json);
}
