import type { Cluster } from '../../cluster/cluster';
import { withoutContainer } from '../../cluster/entity';
import { lastingNameOf } from '../../facts/generated-names';
import { distinctSubjects } from '../../facts/subject';
import { maskCredentials } from '../../text/credentials';
import type { Found } from '../check';
import { witnessAt, type Witness } from '../fault';
import type { Rule } from '../rule';

export function* witnessesOfCheck(rule: Rule, cluster: Cluster): Generator<Witness> {
  for (const [known, raw] of rule.check?.(cluster) ?? []) {
    const found = masked(raw);
    const victim = found.victim ? cluster.resolve(found.victim) : cluster.entityOf(known);
    const subject = found.subject ?? withoutContainer(victim);
    const place = found.place ?? known.place;
    const startMs = cluster.timeOf(found.sinceMs);
    yield witnessAt(rule, place, found.title, {
      key: `${rule.id}/${lastingNameOf(subject)}`,
      source: found.isHistory ? 'event' : 'status',
      subject,
      victim,
      mentions: distinctSubjects([subject, withoutContainer(victim)]),
      startMs,
      endMs: found.isHistory ? startMs : cluster.endMs,
      quotation: { text: found.reason ?? found.title, reason: found.reason, place },
      detail: { kind: 'found', found },
    });
  }
}

function masked(found: Found): Found {
  const { title, reason, detail } = found;
  return {
    ...found,
    title: maskCredentials(title),
    reason: reason && maskCredentials(reason),
    detail: detail && maskCredentials(detail),
  };
}
