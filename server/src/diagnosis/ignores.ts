import { withoutContainer } from '../cluster/entity';
import { lastingNameOf } from '../facts/generated-names';
import { fullNameOf, type Subject } from '../facts/subject';
import type { Fault } from '../rules/fault';
import type { Ignore } from '../rules/team-rule';

/** It must name what is at fault, or else every victim: one namespace's ignore hides nothing of another. */
export function covers({ rule, subject: pattern }: Ignore, fault: Fault): boolean {
  if (rule !== fault.rule.id) return false;
  if (pattern === undefined) return true;
  const isNamed = (one: Subject | undefined): boolean =>
    !!one && namesOf(one).some((name) => fits(pattern, name));
  const { subject, entity, writers, witnesses } = fault;
  if (isNamed(subject) || isNamed(entity) || isNamed(withoutContainer(entity))) return true;
  const mentions = witnesses.flatMap((one) => one.mentions).filter((one) => one.kind !== subject?.kind);
  if (mentions.length > 0) return mentions.every(isNamed);
  return writers.length > 0 && witnesses.every(({ run }) => fits(pattern, run?.component ?? ''));
}

function namesOf(one: Subject): string[] {
  return [fullNameOf(one), lastingNameOf(one), one.name, lastingNameOf({ ...one, namespace: undefined })];
}

/** `*` stands for any text. A regular expression with many of them could take for ever. */
function fits(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === pattern;
  let offset = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, offset);
    if (found < 0) return false;
    offset = found + part.length;
  }
  return name.startsWith(first) && name.slice(offset).endsWith(last);
}
