// A program that prints a key or a manifest writes a record for each line, and no line alone gives the credential away.
import { maskCredentialsAfter } from '.';

const KEY_START = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----/;
const MAX_KEY_LINES = 256;
/** A value stands on the line after its name. */
const MAX_REMEMBERED_LENGTH = 500;

/** It must be given one stream's lines, all and in order. */
export function createLineMask(): (line: string) => string {
  let [previous, keyStart, keyLinesLeft] = ['', '', 0];
  return (line) => {
    const masked = maskCredentialsAfter(`${keyLinesLeft-- > 0 ? keyStart : previous}\n`, line);
    const [start] = KEY_START.exec(line) ?? [];
    if (start) [keyStart, keyLinesLeft] = [start, MAX_KEY_LINES];
    if (line.includes('-----END')) keyLinesLeft = 0;
    previous = line.slice(-MAX_REMEMBERED_LENGTH);
    return masked;
  };
}
