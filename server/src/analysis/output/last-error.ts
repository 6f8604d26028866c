// Which of a program's last records would explain its death.
import { complains, readComplaint, wordsOf, type Said } from '../../facts/complaints/complaint';
import { portIn, saysReady } from '../../facts/complaints/listening';
import { isVague } from '../../facts/complaints/reason';
import { UNCAUGHT } from '../../scan/stacks/stack-lines';
import type { LastError } from './program-output';

/** How far before "Fatal error, check the logs" its reason may stand. */
const MAX_RECORDS_TO_REASON = 12;
const FAREWELL =
  /\b(?:shut(?:ting)? ?down|stop(?:ping|ped)|clos(?:e|ing|ed)|exit(?:ing|ed)?|terminat(?:ing|ed)|abort(?:ing|ed)|clean(?:ing|ed)? ?up|killing|finish(?:ing)?|destroy(?:ing|ed)?|(?:good)?bye|ending|--help|for (?:more|further) (?:information|details)|stack trace|backtrace|RUST_BACKTRACE)\b|^(?:Node\.js v|npm |\S+: (?:detail|hint): |\W*$|[*!💡😿👉│] )/iu;
/** A whole sentence, which a program at work seldom prints bare. */
const ADVICE = /^[A-Z]\S*(?: \S+){5,60}\.$/;
const USAGE = /^usage\b/i;
/** What follows is another command's. */
const PROMPT = /^(?:\[[^\]]{1,80}\]|[\w.-]{1,40}@\S{1,120}|PS \S{1,120})?[$#%>❯] \S/;
const PATIENT =
  /\b(?:retry(?:ing)?|will (?:try|retry)|trying again|waiting (?:for|on|until)|ignor(?:ing|ed))\b/i;
const SAYS_FATAL =
  /\b(?:fatal|exiting|aborting|terminating|giving up|unhandled error|(?:failed|unable) to (?:start|boot)|application (?:run|startup) failed|boot failed|cannot continue|exited with|segmentation fault)\b/i;
/** Only an exception that nothing caught has passed through the program's outermost frame. */
const OUTERMOST_FRAME =
  /Traceback \(most recent call last\):\n[^\n]{0,400}, in (?:<module>|_run_module_as_main)/;
const STARTS_UNCAUGHT = new RegExp(`^(?:${UNCAUGHT.source})`);

/** `tail`: the last records of a stream. */
export function lastErrorIn(tail: readonly Said[]): LastError | undefined {
  const complaints = tail.filter(complains);
  const end = endOfWork(tail);
  const isAtEnd = ({ ordinal }: Said): boolean => ordinal >= end;
  const closing = complaints.filter(isAtEnd);
  const error =
    closing.findLast(({ level }) => level === 'fatal') ??
    closing.findLast(({ level }) => level === 'error') ??
    closing.at(-1) ??
    complaints.findLast(isError) ??
    complaints.at(-1);
  if (!error) return undefined;

  const own = readComplaint(error);
  const at = tail.indexOf(error);
  const before = isVague(own.reason) ? tail.slice(Math.max(0, at - MAX_RECORDS_TO_REASON), at) : [];
  const earlier = before
    .filter(complains)
    .map(readComplaint)
    .filter(({ reason }) => !isVague(reason));
  const { reason, failure, targets, ordinal } =
    earlier.findLast((one) => one.failure) ?? earlier.at(-1) ?? own;
  const isFatal = (isAtEnd(error) ? closing : [error]).some(saysFatal);
  return {
    ...own,
    reason,
    failure,
    targets,
    reasonOrdinal: ordinal,
    isAtEnd: isAtEnd(error),
    firstClosingOrdinal: end,
    isFatal,
  };
}

/** The ordinal from which there are only complaints, farewells, advice, a usage text and later commands. */
function endOfWork(tail: readonly Said[]): number {
  const lastComplaint = tail.findLastIndex(complains);
  const usage = tail.findIndex(
    ({ kind, message }, at) =>
      kind === 'text' && (USAGE.test(message) || (at > lastComplaint && PROMPT.test(message))),
  );
  const work = tail
    .slice(0, usage < 0 ? undefined : usage)
    .findLast((said) => !complains(said) && !isFarewell(said));
  return (work?.ordinal ?? -1) + 1;
}

function isFarewell(said: Said): boolean {
  const words = wordsOf(said);
  return (
    !saysReady(words) &&
    !portIn(words) &&
    (FAREWELL.test(words) || (said.kind === 'text' && ADVICE.test(words)))
  );
}

function isError(said: Said): boolean {
  return said.kind === 'text'
    ? !PATIENT.test(said.message)
    : said.level === 'error' || said.level === 'fatal';
}

function saysFatal(said: Said): boolean {
  const { level, form, written = '' } = said;
  if (
    level === 'fatal' ||
    form === 'command' ||
    OUTERMOST_FRAME.test(written) ||
    STARTS_UNCAUGHT.test(written)
  )
    return true;
  const words = wordsOf(said);
  return SAYS_FATAL.test(words) && !PATIENT.test(words);
}
