// Programs repeat themselves word for word, so what is dear to learn from a message is learnt only once.
import type { LogRecord } from '../scan/record';
import { copyOf, detach } from '../text/safe-text';

/** All that a reader may look at. */
export type Said = Pick<LogRecord, 'kind' | 'level' | 'form' | 'source' | 'endColumn' | 'message'>;

const SLOT_BITS = 13;
const MAX_LENGTH = 2048;
const SAMPLES = 12;

/** Gives the answer of `read` again for a record that says what a recent one did. */
export function remembering<Answer>(read: (record: Said) => Answer): (record: Said) => Answer {
  const slots = new Array<(Said & { readonly answer: Answer }) | undefined>(2 ** SLOT_BITS);
  const lastHashes = new Int32Array(2 ** SLOT_BITS);
  return (record) => {
    const hash = hashOf(record.message);
    const slot = hash >>> (32 - SLOT_BITS);
    const known = slots[slot];
    if (known && isSame(known, record)) return known.answer;
    const answer = read(record);
    const { kind, level, form, source, endColumn, message } = record;
    // A message is copied only at its second sighting, since most come once.
    if (lastHashes[slot] === hash && message.length <= MAX_LENGTH)
      slots[slot] = {
        kind,
        level,
        form,
        source: detach(source),
        endColumn,
        message: copyOf(message),
        answer,
      };
    lastHashes[slot] = hash;
    return answer;
  };
}

/** Of a few characters only: hashing them all takes as long as most readers do. */
function hashOf(text: string): number {
  const step = Math.ceil(text.length / SAMPLES);
  let hash = text.length;
  for (let at = text.length - 1; at >= 0; at -= step)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  return hash;
}

function isSame(a: Said, b: Said): boolean {
  const isSameWriter = a.source === b.source && a.kind === b.kind && a.form === b.form;
  return isSameWriter && a.level === b.level && a.endColumn === b.endColumn && a.message === b.message;
}
