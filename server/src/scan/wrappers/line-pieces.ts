// Container runtimes cut a long line into pieces, and other streams' lines can stand between them.
import { MAX_RECORD_LENGTH, type Origin } from '../line';

export interface JoinedPieces {
  readonly origin: Origin;
  readonly text: string;
}

/** By stream and channel, the earliest first. */
export type PiecesState = ReadonlyMap<string, JoinedPieces>;

/** For each stream that is being written. */
const LINES_BETWEEN = 16;

export class LinePieces {
  private readonly byLane: Map<string, JoinedPieces>;

  constructor(saved?: PiecesState) {
    this.byLane = new Map(saved);
  }

  get earliest(): JoinedPieces | undefined {
    return this.byLane.size === 0 ? undefined : this.byLane.values().next().value;
  }

  save(): PiecesState {
    return new Map(this.byLane);
  }

  has(origin: Origin): boolean {
    return this.byLane.size > 0 && this.byLane.has(laneOf(origin));
  }

  add(piece: string, origin: Origin): void {
    const before = this.byLane.get(laneOf(origin)) ?? { origin, text: '' };
    this.byLane.set(laneOf(origin), {
      origin: { ...before.origin, endLine: origin.endLine },
      text: before.text.length < MAX_RECORD_LENGTH ? before.text + piece : before.text,
    });
  }

  take(origin: Origin): JoinedPieces | undefined {
    const joined = this.byLane.get(laneOf(origin));
    this.byLane.delete(laneOf(origin));
    return joined;
  }

  /** The earliest line, if its last piece is not going to come now that this line has been reached. */
  overdueAt(lineNumber: number, streamCount: number): JoinedPieces | undefined {
    const { earliest } = this;
    const turn = LINES_BETWEEN * (streamCount + this.byLane.size);
    return earliest && lineNumber - earliest.origin.endLine > turn ? earliest : undefined;
  }
}

function laneOf({ stream, channel }: Origin): string {
  return `${stream}\n${channel}`;
}
