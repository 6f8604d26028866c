// Go's JSON and HTML write some punctuation as escapes, which would hide the notation around a credential.

const ESCAPES = /(?:&|\\{1,8}u0026)(quot|amp|lt|gt|#34|#39|#x27);|\\{1,8}u00(2[267]|3[cde])/gi;
const ENTITIES: Record<string, string> = { quot: '"', '#34': '"', amp: '&', lt: '<', gt: '>' };

export interface Unescaped {
  readonly text: string;
  /** Where an offset of this text is in the one that was written. Ask in ascending order. */
  readonly writtenOffsetOf: (offset: number) => number;
}

export function unescapePunctuation(written: string): Unescaped {
  const escapes: { offset: number; saved: number }[] = [];
  let [saved, passed] = [0, 0];
  const text = written.replace(ESCAPES, (escape, entity: string, code: string | undefined, index: number) => {
    escapes.push({ offset: index - saved, saved: (saved += escape.length - 1) });
    return code ? String.fromCharCode(parseInt(code, 16)) : (ENTITIES[entity.toLowerCase()] ?? "'");
  });
  const writtenOffsetOf = (offset: number): number => {
    while ((escapes[passed]?.offset ?? Infinity) < offset) passed += 1;
    return offset + (escapes[passed - 1]?.saved ?? 0);
  };
  return { text, writtenOffsetOf };
}
