// What becomes of a file, once its first bytes are known.
import { foreignFormatOf, isBinary, JOURNALD, packingOf } from '../reading/formats';
import { reasonToDrop } from './secrets';
import type { Site } from './site';
import { judgeHead, type Verdict } from './triage';

export type Admission = Verdict | { readonly reason: string; readonly isLoss: true };

export interface Opening {
  readonly head: Buffer;
  readonly text: string;
  /** It came out of the compression that its name tells of. */
  readonly wasUnpacked?: boolean;
  /** Zeros stood before it. An empty tar has nothing else. */
  readonly wasPadded?: boolean;
}

const NOT_AS_NAMED = 'damaged, or not what its name says';
const PACKED_NAME = /\.(?:gz|xz|zst)$/;
const ARCHIVE_NAME = /\.(?:zip|t[gx]z|tzst|tar(?:\.(?:gz|xz|zst))?)$/;
/** All that journalctl prints for a unit that never ran. */
const EMPTY_JOURNAL = /^(?:-- (?:Logs|Journal) begins? .*\r?\n)?-- No entries --\s*$/;

/** Nothing, for an empty file. */
export function admit(site: Site, opening: Opening): Admission | undefined {
  const { head, text } = opening;
  const secrecy = reasonToDrop(site, text);
  if (secrecy) return { reason: secrecy };
  const format = foreignFormatOf(head);
  if (!format && beliesName(site, opening)) return { reason: NOT_AS_NAMED, isLoss: true };
  // The reader of a lone file explains what else is wrong with it.
  if (site.named !== 'alone') {
    if (format && format !== JOURNALD) return { reason: `${format}, which is not read`, isLoss: true };
    if (EMPTY_JOURNAL.test(text)) return { reason: 'a journal with no entries' };
  }
  return judgeHead(site, head, text);
}

/** A failed download leaves nothing, or an error page. But a server may well unpack a compressed log on the way. */
function beliesName({ fullPath, named }: Site, { head, text, wasUnpacked, wasPadded }: Opening): boolean {
  const isPacked = !!wasUnpacked || packingOf(head) !== undefined;
  if (!ARCHIVE_NAME.test(fullPath)) return !isPacked && PACKED_NAME.test(fullPath) && isBinary(text);
  return isBinary(text) || !(isPacked || wasPadded || named === 'alone');
}
