// The way into `server/kernel`, which all scanners share. It only makes them faster.
import base64 from 'virtual:kernel';
import { Field, LevelLetter, MAX_TEXT_BYTES, NO_WORDING, type LineKind } from '../../kernel/contract';
import type { Level } from './header';
import type { LineCursor } from './line-cursor';
import type { PrefixShape } from './prefix-shape';

/** Each is explained where the kernel defines it. */
export interface LineFunctions {
  readLine(lineStart: number, followsRecord: 0 | 1): LineKind;
  skipQuietRecords(heedsKeyword: 0 | 1): number;
  readBlock(): number;
}

interface Exports extends LineFunctions {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly FIELDS: { readonly value: number };
  readonly BLOCK: { readonly value: number };
  readonly TEXT: { readonly value: number };
  endChunk(length: number): void;
  setPrefix(address: number, length: number, fractionOffset: number): void;
  clearOpenings(): void;
  addOpening(address: number, length: number): void;
  setKeyword(address: number, length: number): void;
  identify(levelLetter: number, start: number, end: number): number;
}

/** What marks the info records that must not be skipped. All of it is ASCII. */
export interface NotableWords {
  readonly openings: readonly string[];
  /** One that may stand anywhere in a message, and matters only for some writers. */
  readonly keyword: string;
}

const LEVEL_LETTERS: Record<Level, number> = {
  info: LevelLetter.Info,
  warning: LevelLetter.Warning,
  error: LevelLetter.Error,
  fatal: LevelLetter.Fatal,
};

export class Kernel {
  readonly lines: LineFunctions;
  /** Set while a scanner reads lines, in case its sink should run another. */
  isBusy = false;
  private readonly memory: Buffer;
  private readonly fields: Int32Array;
  private readonly textAddress: number;
  private readonly blockAddress: number;
  private chunkId = -1;
  private shape: PrefixShape | undefined;
  private notable: NotableWords | undefined;

  constructor(private readonly exports: Exports) {
    this.lines = exports;
    this.memory = Buffer.from(exports.memory.buffer);
    this.fields = new Int32Array(exports.memory.buffer, exports.FIELDS.value, Field.Count);
    this.textAddress = exports.TEXT.value;
    this.blockAddress = exports.BLOCK.value;
  }

  load({ chunkId, utf8 }: LineCursor): void {
    if (chunkId === this.chunkId) return;
    this.chunkId = chunkId;
    this.memory.set(utf8);
    this.exports.endChunk(utf8.length);
  }

  usePrefix(shape: PrefixShape): void {
    if (shape === this.shape) return;
    this.shape = shape;
    this.exports.setPrefix(
      this.textAddress,
      this.writeText(shape.lowest + shape.highest),
      shape.fractionOffset,
    );
  }

  useNotable(notable: NotableWords): void {
    if (notable === this.notable) return;
    this.notable = notable;
    this.exports.clearOpenings();
    for (const words of notable.openings) this.exports.addOpening(this.textAddress, this.writeText(words));
    this.exports.setKeyword(this.textAddress, this.writeText(notable.keyword));
  }

  /** Of the line that was read last. */
  get(field: Field): number {
    return this.fields[field] ?? 0;
  }

  /** The block that was read last. */
  get block(): string {
    return this.memory.toString('latin1', this.blockAddress, this.get(Field.BlockEnd));
  }

  identify(level: Level, bytes: string): number {
    if (bytes.length > MAX_TEXT_BYTES) return NO_WORDING;
    const end = this.textAddress + this.writeText(bytes);
    return this.exports.identify(LEVEL_LETTERS[level], this.textAddress, end);
  }

  private writeText(bytes: string): number {
    return this.memory.write(bytes, this.textAddress, MAX_TEXT_BYTES, 'latin1');
  }
}

/** Missing where WebAssembly cannot run: under `--jitless` or a limit on address space, or without SIMD. */
export const kernel = startKernel();

function startKernel(): Kernel | undefined {
  try {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(base64, 'base64')));
    return new Kernel(instance.exports as Exports);
  } catch {
    return undefined;
  }
}
