// A paste in which nothing else was found still has the line that it was pasted for.
import { greatest, sum } from 'd3-array';
import type { ProgramOutput } from '../../analysis/output/program-output';
import { MAX_EXCERPT_LENGTH } from '../../analysis/output/excerpt';
import { GOT_THROUGH } from '../../analysis/output/stuck';
import { isInRun } from '../../analysis/run';
import type { Cluster } from '../../cluster/cluster';
import { complains, readComplaint, type Complaint, type Said } from '../../facts/complaints/complaint';
import { portIn, saysReady } from '../../facts/complaints/listening';
import { isVague } from '../../facts/complaints/reason';
import { isStatusField, withoutFieldSyntax } from '../../scan/status-field';
import { MINUTE_MS } from '../../text/time';
import { neighbourError } from '../catalogue/programs/neighbour-error';
import { witnessAt, type Witness } from '../fault';
import { explainText } from '../matching/matching';
import { symptomOfText } from '../matching/symptoms';
import type { Rule } from '../rule';
import { asWarning, isTechnical } from './pastes';

export interface Suspect {
  readonly complaint: Complaint;
  /** If one knows its words. */
  readonly rule: Rule | undefined;
}

const STATES_FAILURE =
  /\b(?:failed|fails (?:to|with)|unable to|could ?not|couldn't|cannot|can't|denied|refused|not found|timed out|errors?:|SIG(?:SEGV|ABRT|ILL|BUS))|[a-z]Error\b|BackOff\b/i;
/** Behind a colon, these are a program's words for why. A healthy log has too many of them to take each for a complaint. */
const GIVES_REASON =
  /: .*\b(?:already exists|busy|unrecogni[sz]ed|unknown \w|unsupported|unexpected|undefined|not (?:defined|supported|allowed|permitted|valid|authorized)|illegal|exceed(?:s|ed)|exhausted|expired|mismatch|rejected|forbidden|unauthorized|missing|required|must (?:be|not)|insufficient)/i;
/** The author's own sentence. */
const FIRST_PERSON = /^[^:"]*\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Yy]ou)\b/;
/** A status's reason runs its words together. */
const BAD_STATE =
  /Err|Fail|Invalid|Missing|Exceeded|Evicted|BackOff|Not[A-Z]|Un(?:available|healthy|schedulable|reachable)|\b(?:not|no|cannot|failed|error|unable|invalid|exceeded|exhausted|timed out|unready|denied|refused)\b/;

/** `isJudged`: a rule found the record harmless, or it is an error of klog's that was seen to be over. */
export function suspectIn(
  outputs: readonly ProgramOutput[],
  isJudged: (ordinal: number) => boolean,
): Suspect | undefined {
  if (sum(outputs, ({ recordCount }) => recordCount) > MAX_EXCERPT_LENGTH) return undefined;
  const suspects = outputs.flatMap(({ excerpt }) =>
    excerpt
      .slice(excerpt.findLastIndex(showsRecovery) + 1)
      .filter(({ ordinal, form }) => !isJudged(ordinal) && form !== 'access-log')
      // A program that logs on after a remark at the info level did not mind.
      .filter((said) => said.kind !== 'klog' || said.level !== 'info' || said === excerpt.at(-1))
      .flatMap((said) => asSuspect(said) ?? []),
  );
  return greatest(suspects.reverse(), weightOf);
}

/** With the suspect's witness in place of one that only quoted its record. */
export function withSuspect(witnesses: readonly Witness[], suspect: Suspect, cluster: Cluster): Witness[] {
  const { complaint, rule = neighbourError } = suspect;
  const { ordinal, text, reason } = complaint;
  const place = cluster.placeAt(ordinal);
  const writers = ['Container', 'Pod', 'Process'].flatMap((kind) => cluster.ofKind(kind));
  const own = writers
    .flatMap((writer) => cluster.runsOf(writer).map((run) => ({ writer, run })))
    .find(({ run }) => isInRun(run, ordinal));
  if (!own || cluster.healthOf(own.writer) === 'well') return [...witnesses];
  // A healthy program logs an error in passing, and works on. A failed call or a refusal still counts.
  if (!complaint.failure && own.run.endMs - place.timeMs > MINUTE_MS) return [...witnesses];
  const known = witnesses.find(({ ordinals }) => ordinals.includes(ordinal));
  const { key, subject } = symptomOfText(rule, text, own.writer);
  const witness = witnessAt(rule, place, text, {
    records: 1,
    run: own.run,
    ...known,
    rule,
    key,
    subject,
    quotation: { text, reason, place },
  });
  const title = complaint.isPlain ? 'The text tells of a failure' : 'The log has an error';
  return [...witnesses.filter((one) => one !== known), asWarning(witness, title, complaint)];
}

function showsRecovery(said: Said): boolean {
  const { kind, message } = said;
  // Plain text may be a pasted condition or the author's prose, which succeed at other things.
  const gotThrough = kind !== 'text' && GOT_THROUGH.test(message);
  return (gotThrough || saysReady(message) || portIn(message) !== undefined) && !complains(said);
}

function asSuspect(given: Said): Suspect | undefined {
  const said =
    given.kind === 'text' ? { ...given, message: withoutFieldSyntax(given.message).trim() } : given;
  const complaint = readComplaint(said);
  const known = complaint.isPlain ? explainText(complaint.text) : undefined;
  const rule = known?.severity === 'info' ? undefined : known;
  const isError = said.level === 'error' || said.level === 'fatal';
  return rule || isError || statesFailure(given, complaint) ? { complaint, rule } : undefined;
}

function statesFailure(said: Said, complaint: Complaint): boolean {
  const { text } = complaint;
  if (isStatusField(said.message)) return BAD_STATE.test(text);
  if (FIRST_PERSON.test(text) || text.endsWith('context canceled')) return false;
  return (
    GIVES_REASON.test(text) ||
    (complains({ ...said, message: text }) && (isTechnical(complaint) || STATES_FAILURE.test(text)))
  );
}

function weightOf({ complaint, rule }: Suspect): number {
  const { level, failure, reason } = complaint;
  const merits = [
    rule !== undefined && rule.role !== 'effect',
    !isVague(reason),
    failure !== undefined && isTechnical(complaint),
    level === 'error' || level === 'fatal',
    isTechnical(complaint),
    reason.includes(' '),
  ];
  return merits.reduce((weight, merit) => 2 * weight + Number(merit), 0);
}
