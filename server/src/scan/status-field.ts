// The fields of an object's status that say what is wrong, as they look when YAML or JSON is pasted without its head.

const FIELD = /^([ -]{0,40})("?)(?:[Mm]essage|[Rr]eason|failureMessage|lastError)\2: +(?=\S)/;
/** A paste's first line often loses its indentation, which makes the keys after it look deeper. */
const NEXT_KEY = /^[ -]*"?(?:[a-z]+[A-Z]\w*|Exit Code|(?:[Rr]eason|[Ss]tatus|[Tt]ype|[Mm]essage|Started))"?:/;
const QUOTED = /^(?:[|>][+-]? |'(?=.)|"(?=.))|['"],?$/g;

export function isStatusField(line: string): boolean {
  return FIELD.test(line);
}

/** YAML folds a long value onto lines that are indented more deeply than its key. */
export function continuesField(field: string, line: string): boolean {
  return line.search(/\S/) > (FIELD.exec(field)?.[1]?.length ?? Infinity) && !NEXT_KEY.test(line);
}

/** On one line, and without its quotes. Any other text is returned as it is. */
export function withoutFieldSyntax(text: string): string {
  const key = FIELD.exec(text)?.[0];
  if (!key) return text;
  const value = text
    .slice(key.length)
    .replace(/\\?\n\s*(?:\\(?= ))?|\\n/g, ' ')
    .trim();
  return /^['"|>]/.test(value)
    ? value.replace(QUOTED, '').replaceAll('\\"', '"').replaceAll("''", "'")
    : value;
}
