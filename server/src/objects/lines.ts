import { MAX_RECORD_LENGTH } from '../scan/line';
import { cutAtLineBreaks } from '../scan/lines/line-breaks';

/** A line, or a part of one that is too long to hold. */
export interface Piece {
  readonly text: string;
  readonly line: number;
  readonly column: number;
  readonly endsLine: boolean;
}

export interface PieceReader {
  accept(piece: Piece): void;
  end(): void;
}

/** Hands on a long line in pieces, and drops nothing of it, since one line may hold a whole list. */
export class Lines {
  private line = 0;
  private column = 0;
  private unfinished = '';
  private endedOnCarriageReturn = false;

  constructor(private readonly reader: PieceReader) {}

  write(chunk: string): void {
    if (chunk === '') return;
    cutAtLineBreaks(chunk, this.endedOnCarriageReturn, (part, endsLine) => {
      this.unfinished += part;
      while (this.unfinished.length > MAX_RECORD_LENGTH) this.handOn(false);
      if (endsLine) this.handOn(true);
    });
    this.endedOnCarriageReturn = chunk.endsWith('\r');
  }

  end(): void {
    if (this.unfinished) this.handOn(true);
    this.reader.end();
  }

  private handOn(endsLine: boolean): void {
    const { line, column } = this;
    const text = this.unfinished.slice(0, MAX_RECORD_LENGTH);
    this.unfinished = this.unfinished.slice(MAX_RECORD_LENGTH);
    this.line += endsLine ? 1 : 0;
    this.column = endsLine ? 0 : column + text.length;
    this.reader.accept({ text, line, column, endsLine });
  }
}

/** -1 for a blank line. */
export function indentOf(text: string): number {
  return text.search(/\S/);
}
