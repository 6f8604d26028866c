import { Field } from '../../kernel/contract';
import { spanOf, type Span } from './bytes';
import type { Content } from './content';
import type { Kernel } from './kernel';
import { plainLine, type Line } from './line';
import { keyOfWord } from './openings';
import type { PrefixShape } from './prefix-shape';

/** The record that the kernel has just read. Its text stays in the chunk until somebody asks for it. */
export class SkimmedContent implements Content {
  readonly openingKey: number;
  readonly wordingId: number;
  private readonly lineStart: number;
  private readonly lineEnd: number;
  // These two count from the start of the line.
  readonly messageStart: number;
  private readonly textStart: number;

  constructor(
    kernel: Kernel,
    private text: Buffer | Line,
    readonly lineNumber: number,
    private readonly shape: PrefixShape,
  ) {
    this.openingKey = keyOfWord(kernel.get(Field.Opening));
    this.wordingId = kernel.get(Field.WordingId);
    this.lineStart = kernel.get(Field.LineStart);
    this.lineEnd = kernel.get(Field.End);
    this.messageStart = kernel.get(Field.MessageStart) - this.lineStart;
    this.textStart = kernel.get(Field.TextStart) - this.lineStart;
  }

  get line(): Line {
    if ('bytes' in this.text) return this.text;
    const bytes = this.text.toString('latin1', this.lineStart, this.lineEnd);
    return (this.text = plainLine(spanOf(bytes), this.lineNumber));
  }

  get span(): Span {
    const { line, textStart } = this;
    return textStart === 0 ? line : { bytes: line.bytes, start: textStart, end: line.end };
  }

  get endLine(): number {
    return this.lineNumber;
  }

  get column(): number {
    return this.textStart - this.shape.excessBytes;
  }

  get stream(): string {
    return this.shape.prefix.stream;
  }

  get isFlattened(): boolean {
    return false;
  }

  get form(): 'text' {
    return 'text';
  }
}
