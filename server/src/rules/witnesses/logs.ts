// Gathers the symptoms of one run that tell of one fault.
import { hasExited, isStartingAt, type Run } from '../../analysis/run';
import { incidentOf } from '../../analysis/webhook-incidents';
import type { Cluster } from '../../cluster/cluster';
import type { Subject } from '../../facts/subject';
import type { WebhookMessage } from '../../facts/syntax/webhook';
import { fitted } from '../../store/fitted';
import type { FactRow, Place } from '../../store/table';
import { joinParts } from '../../text/phrases';
import { commandError } from '../catalogue/process/command-error';
import { failedStart } from '../catalogue/process/failed-start';
import { fatalExit } from '../catalogue/process/fatal-exit';
import { neighbourError } from '../catalogue/programs/neighbour-error';
import { witnessAt, type Witness } from '../fault';
import { EPISODE_GAP_MS } from '../faults';
import { ruleOf, type Symptom } from '../matching/symptoms';
import type { Quotation } from '../observed';
import { isExpectedAt, type Rule } from '../rule';
import { victimOf } from './victims';

interface Draft {
  readonly witness: { -readonly [Key in keyof Witness]: Witness[Key] };
  readonly ordinals: number[];
  readonly mentions: Subject[];
  readonly calls: FactRow<WebhookMessage>[];
  readonly symptoms: Set<Symptom>;
}

/** In file order. `creations` are those of the Services that its API server saw. */
export function witnessesInRun(
  run: Run,
  rows: Iterable<FactRow<Symptom>>,
  creations: ReadonlyMap<string, readonly Place[]>,
  cluster: Cluster,
): Witness[] {
  const drafts: Draft[] = [];
  const latestByKey = new Map<string, Draft>();
  // Repeats share one symptom, so what it says is worked out once.
  const seen = new Map<Symptom, string>();
  // A process that logs on long after an "Error:" line did not die of it.
  const death = hasExited(run) ? run.exits.at(-1)?.ordinal : undefined;
  for (const { fact: symptom, place } of rows) {
    if (symptom.isNoise || (symptom.countsOnlyFromClient && run.component === 'kube-apiserver')) continue;
    const rule = ruleOf(symptom);
    const { ordinal, timeMs } = place;
    const mayBeShutdown =
      isExpectedAt(rule, 'shutdown') || (rule.role === 'unknown' && symptom.kind !== 'crash');
    const isDuringShutdown = mayBeShutdown && ordinal >= (run.shutdown?.ordinal ?? Infinity);
    const known = seen.get(symptom);
    const ofFault = known ?? `${symptom.key} ${victimOf(symptom, rule, cluster)?.id}`;
    const key = isDuringShutdown ? `shutdown ${ofFault}` : ofFault;
    if (!known) seen.set(symptom, ofFault);

    const latest = latestByKey.get(key);
    const isNew =
      !latest || (!!rule.comesInEpisodes && Math.abs(timeMs - latest.witness.last.timeMs) > EPISODE_GAP_MS);
    const draft = isNew ? begin(run, symptom, place, isDuringShutdown, cluster) : latest;
    if (isNew) latestByKey.set(key, drafts[drafts.push(draft) - 1] ?? draft);
    if (!draft.symptoms.has(symptom)) learnFrom(draft, symptom, place);
    extend(draft, symptom, place);
    if (ordinal === death) [draft.witness.isDeath, draft.witness.victim] = [true, undefined];
  }
  return drafts.map((draft) => finish(draft, creations));
}

export function quotationOf({ quotation, reason, source, service }: Symptom, place: Place): Quotation {
  return { text: quotation, reason, place, source, service };
}

function begin(run: Run, symptom: Symptom, place: Place, isDuringShutdown: boolean, cluster: Cluster): Draft {
  const own = ruleOf(symptom);
  const rule = ruleIn(run, own, place);
  const container = rule.reads?.isPerContainer && run.provenance.container;
  const isLogged = run.recordKind !== 'object';
  const witness = witnessAt(rule, place, symptom.quotation, {
    key: joinParts([rule.id + symptom.key.slice(own.id.length), container], '/'),
    source: isLogged ? 'log' : 'event',
    subject: symptom.subject,
    victim: victimOf(symptom, own, cluster),
    run: isLogged ? run : undefined,
    endColumn: symptom.endColumn,
    quotation: quotationOf(symptom, place),
    isDuringShutdown,
  });
  return { witness, ordinals: [], mentions: [], calls: [], symptoms: new Set() };
}

function ruleIn(run: Run, rule: Rule, { ordinal }: Place): Rule {
  // minikube ends with words of its own, and quotes the errors of the commands that it tries.
  if (rule === commandError && run.component === 'minikube') return neighbourError;
  return (rule === fatalExit || rule === commandError) && isStartingAt(run, ordinal) ? failedStart : rule;
}

function learnFrom({ witness, mentions, symptoms }: Draft, symptom: Symptom, place: Place): void {
  symptoms.add(symptom);
  if (!witness.quotation.reason && symptom.reason) witness.quotation = quotationOf(symptom, place);
  if (symptom.subject) mentions.push(symptom.subject);
  if (symptom.victim) mentions.push(symptom.victim);
}

function extend({ witness, ordinals, calls }: Draft, { kind, level, webhook }: Symptom, place: Place): void {
  ordinals.push(place.ordinal);
  witness.longestGapMs = Math.max(witness.longestGapMs, Math.abs(place.timeMs - witness.last.timeMs) || 0);
  witness.last = place;
  witness.startMs = Math.min(witness.startMs, place.timeMs);
  witness.endMs = Math.max(witness.endMs, place.timeMs);
  if (webhook) calls.push({ place, fact: webhook });
  if (kind === 'crash' || kind === 'object') return;
  witness.records += 1;
  if (kind === 'klog' && (level === 'error' || level === 'fatal')) witness.errorRecords += 1;
}

function finish(
  { witness, ordinals, mentions, calls }: Draft,
  creations: ReadonlyMap<string, readonly Place[]>,
): Witness {
  const incident = incidentOf(calls, creations);
  if (incident) witness.detail = { kind: 'incident', incident };
  [witness.ordinals, witness.mentions] = [fitted(ordinals), fitted(mentions)];
  return witness;
}
