import { cutRecords, isFlattened, NEW_FLATTENED_LINE, type FlattenedLine } from './flattened-line';
import { MAX_RECORD_LENGTH, type LineSink } from '../line';
import { cutAtLineBreaks } from './line-breaks';
import { extendOverlong, joinEnds, type OverlongLine } from './overlong-line';

export interface SplitterState {
  lineNumber: number;
  unfinished: string;
  endedOnCarriageReturn: boolean;
  /** What is kept of an unfinished line that is too long to hold. */
  overflow: FlattenedLine | OverlongLine | undefined;
}

const START: Readonly<SplitterState> = {
  lineNumber: 0,
  unfinished: '',
  endedOnCarriageReturn: false,
  overflow: undefined,
};
const MIN_FLATTENED_LENGTH = 1024;
/** A short paste stands at the top, where even a short line is checked for having been flattened. */
export const PASTE_LINES = 4;

/** Cuts a log into lines, in bounded memory. */
export class LineSplitter {
  private readonly state: SplitterState;

  constructor(
    private readonly sink: LineSink,
    saved = START,
  ) {
    this.state = { ...saved };
  }

  save(): Readonly<SplitterState> {
    return { ...this.state };
  }

  write(chunk: string): void {
    // A crash leaves NULs in a file, and a paste leaves no-break spaces. klog writes neither.
    const text = chunk.replaceAll('\0', '').replaceAll('\u00a0', ' ');
    if (text === '') return;
    cutAtLineBreaks(text, this.state.endedOnCarriageReturn, (part, endsLine) => {
      this.extendLine(part);
      if (endsLine) this.finishLine();
    });
    this.state.endedOnCarriageReturn = text.endsWith('\r');
  }

  end(): void {
    if (this.state.unfinished || this.state.overflow) this.finishLine();
  }

  private extendLine(more: string): void {
    const { state } = this;
    const text = state.unfinished + more;
    const isHeld = !state.overflow && text.length <= MAX_RECORD_LENGTH;
    state.unfinished = isHeld ? text : '';
    if (isHeld) return;
    const overflow = state.overflow ?? (isFlattened(text) ? NEW_FLATTENED_LINE : undefined);
    state.overflow =
      overflow?.kind === 'flattened'
        ? cutRecords(overflow, text, false, this.pieceSink())
        : extendOverlong(overflow, text);
  }

  private finishLine(): void {
    const { state } = this;
    const { overflow, lineNumber } = state;
    const text = overflow?.kind === 'overlong' ? joinEnds(overflow) : state.unfinished;
    const isChecked = !overflow && (text.length >= MIN_FLATTENED_LENGTH || lineNumber < PASTE_LINES);
    if (overflow?.kind === 'flattened') cutRecords(overflow, '', true, this.pieceSink());
    else if (isChecked && isFlattened(text)) cutRecords(NEW_FLATTENED_LINE, text, true, this.pieceSink());
    else
      this.sink({
        text,
        number: lineNumber,
        endNumber: lineNumber,
        column: 0,
        endColumn: text.length,
        isFlattened: false,
      });
    state.lineNumber += 1;
    state.unfinished = '';
    state.overflow = undefined;
  }

  private pieceSink(): (text: string, column: number) => void {
    const number = this.state.lineNumber;
    return (text, column) =>
      this.sink({
        text,
        number,
        endNumber: number,
        column,
        endColumn: column + text.length,
        isFlattened: true,
      });
  }
}
