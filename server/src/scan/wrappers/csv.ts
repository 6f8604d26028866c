export interface CsvField {
  readonly text: string;
  /** A field that is not closed goes on in the next line. */
  readonly isClosed: boolean;
}

/** Reads on from just inside a field's opening quote. */
export function readQuotedCsvField(rest: string): CsvField {
  let quote = rest.indexOf('"');
  while (quote >= 0 && rest[quote + 1] === '"') quote = rest.indexOf('"', quote + 2);
  return { text: (quote < 0 ? rest : rest.slice(0, quote)).replaceAll('""', '"'), isClosed: quote >= 0 };
}

/** A field without quotes holds no comma, so the next one begins another column. */
export function untilComma(text: string): string {
  return text.includes('"') ? text : (text.split(',', 1)[0] ?? '');
}

/** The offset of the quote that is still open at the end of a prefix, or -1. */
export function findOpenQuote(prefix: string): number {
  let open = -1;
  for (const { 0: token, index } of prefix.matchAll(/\\.|"/g)) {
    if (token === '"') open = open < 0 ? index : -1;
  }
  return open;
}
