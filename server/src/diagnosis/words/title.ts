// A title is one line that names the thing and what is wrong with it.
import { fullNameOf } from '../../facts/subject';
import { endOf } from '../../facts/syntax/wrapped-error';
import type { Found } from '../../rules/check';
import type { Particulars } from '../../rules/rule';
import { MAX_TITLE_LENGTH } from '../../rules/titles';
import { joinParts } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import type { Finding } from '../finding';
import { lastOutputOf } from './particulars';

/** Less of a reason than this says nothing. */
const MIN_REASON_LENGTH = 24;

/** `heading` is the title without the reason, which a message gives in full. */
export function titleOf(
  finding: Finding,
  found: Found | undefined,
  particulars: Particulars,
): { title: string; heading: string } {
  const { rule } = finding;
  const { subject, victim, victims, reason, writer } = particulars;
  const named = subject ?? (rule.reads?.victim && victims.length === 1 ? victim : undefined);
  const plain = joinParts([rule.title, named ? fullNameOf(named) : writer], ': ');
  const heading = fit(oneLine(found?.title ?? rule.headline?.(particulars) ?? plain));
  // The rule's own words say little where it has a finding for each message, or only knows that a container failed.
  const needsReason = !found && !!(rule.reads?.splitsBy ?? lastOutputOf(finding)?.complaint);
  const room = MAX_TITLE_LENGTH - heading.length - ': '.length;
  const hasRoom = needsReason && reason && (reason.length <= room || room >= MIN_REASON_LENGTH);
  return { heading, title: hasRoom ? `${heading}: ${lastLinksOf(reason, room)}` : heading };
}

/** As many of an error's last links as fit. If the very last does not, its start says more than its end. */
function lastLinksOf(reason: string, room: number): string {
  const end = endOf(reason, room);
  const isWhole = end === reason || reason.endsWith(`: ${end}`);
  if (isWhole) return end;
  const next = end.indexOf(': ');
  return next >= 0 ? end.slice(next + 2) : fit(reason.slice(reason.lastIndexOf(': ') + 1).trim(), room);
}

/** It is cut between words, so that no part of an address or a credential is left to escape its mask. */
function fit(text: string, room = MAX_TITLE_LENGTH): string {
  return text.length <= room ? text : `${text.slice(0, Math.max(0, text.lastIndexOf(' ', room - 1)))}…`;
}
