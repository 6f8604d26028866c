import { Assembler, type EntrySink } from './assembler';
import { Clock } from './clock';
import type { Entry } from './entry';
import { LineSplitter } from './line-splitter';
import { Unwrapper } from './unwrapper';

/** Turns UTF-8 into entries. It never throws, and any chunking gives the same entries. */
export class Scanner {
  readonly clock = new Clock();
  private readonly assembler: Assembler;
  private readonly unwrapper: Unwrapper;
  private readonly splitter: LineSplitter;

  constructor(sink: EntrySink) {
    this.assembler = new Assembler(sink, this.clock);
    this.unwrapper = new Unwrapper(this.assembler, this.clock);
    this.splitter = new LineSplitter(this.unwrapper);
  }

  /** The line that the next byte belongs to. */
  get lineNumber(): number {
    return this.splitter.lineNumber;
  }

  write(utf8: Buffer): void {
    this.splitter.write(utf8);
    this.assembler.keepWaitingText();
  }

  /** Hands on the last entries, to which more could have been appended until now. */
  end(): void {
    this.splitter.end();
    this.unwrapper.end();
    this.assembler.end();
  }
}

/** For short texts only: it holds every entry. */
export function scanEntries(text: string | Buffer): Entry[] {
  const entries: Entry[] = [];
  const scanner = new Scanner({ acceptEntry: (entry) => entries.push(entry) });
  scanner.write(Buffer.from(text));
  scanner.end();
  return entries;
}
