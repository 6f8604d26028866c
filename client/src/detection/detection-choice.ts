export const DETECTED_LENGTH = 128 * 1024;
const GENERIC_LANGUAGES = new Set(['plaintext', 'log']);
/** These have features of their own, which the user may want more. */
const JSON_LANGUAGES = new Set(['json', 'jsonc', 'jsonl']);
const COMPONENT_LOG = /^(?:kube-(?:apiserver|controller-manager|scheduler|proxy)|kubelet).*\.log$/i;
const WHOLE_EXTENSION = /^(?:\*\*\/)?\*\.[^/]+$/;
/** Typing never adds a whole record at once; pasting, or a writer on disk, does. */
const MIN_RECORD_LENGTH = 24;

export interface Candidate {
  readonly name: string;
  readonly languageId: string;
  readonly scheme: string;
  readonly isEmpty: boolean;
  /** Its language has been switched, by the user or by us. */
  readonly isSettled: boolean;
  readonly isDetectionOn: boolean;
  /** The patterns of `files.associations` that match it. */
  readonly associations: readonly string[];
  /** Asked last, since it scans text. */
  looksLikeKlog(part: 'start' | 'end'): boolean;
}

export function decide(candidate: Candidate): 'recognise' | 'offer' | 'leave' {
  const { name, languageId, scheme, isEmpty, isSettled, isDetectionOn, associations } = candidate;
  const isGeneric = GENERIC_LANGUAGES.has(languageId);
  if (!(isGeneric || JSON_LANGUAGES.has(languageId)) || scheme === 'output' || isSettled) return 'leave';
  // A pattern for particular files is a choice about them. One for a whole extension is not.
  if (!associations.every((pattern) => WHOLE_EXTENSION.test(pattern))) return 'leave';
  // A component's name is only a hint: kubelet-install.log may be a package manager's output.
  const isLog = COMPONENT_LOG.test(name)
    ? isEmpty || candidate.looksLikeKlog('start') || candidate.looksLikeKlog('end')
    : isDetectionOn && candidate.looksLikeKlog('start');
  if (!isLog) return 'leave';
  return languageId === 'log' || (isGeneric && associations.length === 0) ? 'recognise' : 'offer';
}

export function mayAddRecord({ text, rangeOffset }: { text: string; rangeOffset: number }): boolean {
  return text.length >= MIN_RECORD_LENGTH && rangeOffset < DETECTED_LENGTH;
}
