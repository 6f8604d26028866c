// Strings as Go quotes them.

const ESCAPE = /(?:\\x[0-9a-fA-F]{2})+|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\[0-3][0-7]{2}|\\[abfnrtv\\"']/g;
const SIMPLE_ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

export function unescapeGoString(body: string): string {
  return body.includes('\\') ? body.replace(ESCAPE, unescapeOne) : body;
}

function unescapeOne(escape: string): string {
  const letter = escape.charAt(1);
  if (letter === 'x') return Buffer.from(escape.replaceAll('\\x', ''), 'hex').toString();
  if (escape.length === 2) return SIMPLE_ESCAPES[letter] ?? letter;
  const codePoint = /u/i.test(letter) ? parseInt(escape.slice(2), 16) : parseInt(escape.slice(1), 8);
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : escape;
}

/** The offset of the quote that closes the string opened at `open`, or -1. */
export function findClosingQuote(text: string, open: number): number {
  for (let quote = text.indexOf('"', open + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return quote;
  }
  return -1;
}
