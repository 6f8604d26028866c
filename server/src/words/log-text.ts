// Log text comes from strangers. These helpers make it safe to keep and to show.

// eslint-disable-next-line no-control-regex -- finding control characters is the point
const CONTROL_CHARACTERS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const NEEDS_CLEANING = /[^ -~…]| {2}|^ | $/;

/** Replaces what could steer a terminal or reorder text. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(CONTROL_CHARACTERS, '\ufffd');
}

/** One printable line. Go errors end with their cause, so a long text loses its middle. */
export function excerpt(text: string, maxLength: number): string {
  const tailLength = Math.floor(maxLength * 0.45);
  const short =
    text.length <= maxLength
      ? text
      : `${text.slice(0, maxLength - tailLength - 1)}…${text.slice(-tailLength)}`;
  return detach(NEEDS_CLEANING.test(short) ? printable(short.replace(/\s+/g, ' ').trim()) : short);
}

/** A copy that does not keep its parent alive, as V8's substrings do. */
export function detach(text: string): string {
  // V8 copies short substrings itself. `join` makes a flat string, which is also the fastest kind to compare.
  return text.length < 13 ? text : [text.slice(0, 1), text.slice(1)].join('');
}
