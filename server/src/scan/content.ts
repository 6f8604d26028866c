import { NO_WORDING } from '../../kernel/contract';
import { bytesOf, utf16Width, type Span } from './bytes';
import type { Line } from './line';
import { openingKeyOf } from './openings';

/** One line of klog, or of foreign text, once its wrappers are off. */
export interface Content {
  /** The line of the file where it begins. */
  readonly line: Line;
  readonly span: Span;
  /** -1 where there is no header. */
  readonly messageStart: number;

  // The rest can be had without the text, which most records never need.
  readonly lineNumber: number;
  readonly endLine: number;
  /** The UTF-16 column of the header. */
  readonly column: number;
  readonly isFlattened: boolean;
  readonly stream: string;
  /** `json-unlevelled` is a JSON record that may have been either an info or a warning. */
  readonly form: 'text' | 'json' | 'json-unlevelled';
  readonly openingKey: number;
  /** `NO_WORDING` unless it is known already. */
  readonly wordingId: number;
}

export class UnwrappedContent implements Content {
  readonly openingKey: number;
  readonly wordingId = NO_WORDING;

  constructor(
    readonly line: Line,
    readonly endLine: number,
    readonly span: Span,
    readonly messageStart: number,
    readonly stream: string,
    readonly form: Content['form'],
  ) {
    this.openingKey = openingKeyOf(span.bytes, Math.max(messageStart, span.start));
  }

  get lineNumber(): number {
    return this.line.number;
  }

  get isFlattened(): boolean {
    return this.line.isFlattened;
  }

  get column(): number {
    const { line, span } = this;
    if (span === line) return line.column;
    const raw = bytesOf(line);
    const opening = this.form === 'text' ? bytesOf(span).slice(0, 5) : '{';
    const offset = span.bytes === line.bytes ? span.start - line.start : raw.indexOf(opening);
    return line.column + utf16Width(raw.slice(0, Math.max(offset, 0)));
  }
}
