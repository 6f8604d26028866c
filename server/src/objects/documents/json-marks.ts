import type { Piece } from '../lines';

/** What gives JSON its shape. A quote stands for a whole string. */
export type Mark = '{' | '}' | '[' | ']' | ':' | ',' | '"';

/** Returns false to stop. `text` is a string's beginning, still escaped. */
type MarkSink = (mark: Mark, offset: number, text: string) => boolean;

const MARK = /[{}[\]:,"]/g;
const STRING_STOP = /["\\]/g;
/** Only keys and kinds are looked at. */
const MAX_STRING_LENGTH = 100;

export class JsonMarks {
  /** The beginning of a string that the last piece left open. */
  private string: string | undefined;
  private isEscaped = false;

  /** The offset at which the sink stopped, or the line's end if that fell inside a string. */
  read({ text, endsLine }: Piece, sink: MarkSink): number | undefined {
    let offset = 0;
    while (offset < text.length) {
      if (this.string === undefined) {
        MARK.lastIndex = offset;
        if (!MARK.test(text)) break;
        offset = MARK.lastIndex;
        const mark = text[offset - 1] as Mark;
        if (mark === '"') this.string = '';
        else if (!sink(mark, offset - 1, '')) return offset - 1;
      } else {
        const end = this.endOfString(text, offset);
        const string = this.string + text.slice(offset, Math.min(end, offset + MAX_STRING_LENGTH));
        this.string = end < text.length ? undefined : string;
        if (end < text.length) sink('"', end, string);
        offset = end + 1;
      }
    }
    if (!endsLine || this.string === undefined) return undefined;
    [this.string, this.isEscaped] = [undefined, false];
    return text.length;
  }

  private endOfString(text: string, start: number): number {
    STRING_STOP.lastIndex = start + Number(this.isEscaped);
    this.isEscaped = false;
    while (STRING_STOP.test(text)) {
      if (text[STRING_STOP.lastIndex - 1] === '"') return STRING_STOP.lastIndex - 1;
      this.isEscaped = STRING_STOP.lastIndex === text.length;
      STRING_STOP.lastIndex += 1;
    }
    return text.length;
  }
}
