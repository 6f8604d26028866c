import { MAX_RECORD_LENGTH } from '../line';

/** A line too long to hold, without its middle. With both ends kept, JSON around a huge string still parses. */
export interface OverlongLine {
  readonly kind: 'overlong';
  readonly head: string;
  readonly tail: string;
}

const TAIL_LENGTH = 1024;

export function extendOverlong(line: OverlongLine | undefined, more: string): OverlongLine {
  const { head = '', tail = '' } = line ?? {};
  const room = MAX_RECORD_LENGTH - head.length;
  return {
    kind: 'overlong',
    head: head + more.slice(0, room),
    tail: (tail + more.slice(room)).slice(-TAIL_LENGTH),
  };
}

/** Neither end may stop inside an escape. */
export function joinEnds({ head, tail }: OverlongLine): string {
  if (tail.length < TAIL_LENGTH) return head + tail;
  const headEnd = head.slice(-16).replace(/\\+(?:u\w{0,3})?$/, '');
  return `${head.slice(0, -16)}${headEnd} ${tail.replace(/^[\\"]+/, '')}`;
}
