// What the kernel and `scan/kernel.ts` agree on. Both compile this file.

/** The chunk lies at the start of the kernel's memory, so an offset into it is also an address. */
export const CHUNK_BYTES = 128 * 1024;
/** A line this long may be a flattened log, and is never usual. */
export const MIN_FLATTENED_BYTES = 1024;
/** The longest text that can be handed to the kernel apart from the chunk. */
export const MAX_TEXT_BYTES = 2048;
/** How many wordings are known at a time. Their ids are consecutive. */
export const MAX_WORDINGS = 8192;
export const NO_WORDING = 0;

/** The byte that opens a header. */
export const enum LevelLetter {
  Info = 0x49,
  Warning = 0x57,
  Error = 0x45,
  Fatal = 0x46,
}

export const enum LineKind {
  /** It needs a closer look, or the chunk ends before it does. */
  Unusual,
  /** It does not have the shape of the prefix in use. */
  OtherPrefix,
  /** It looks like a line of a `key=<` value or of a trace. */
  Continuation,
  Record,
  /**
   * An info record that is no trace, has no notable opening, and follows a record of the same writer in the same
   * second. It is quiet unless it has the keyword.
   */
  MaybeQuietRecord,
}

/** The 32-bit numbers that describe the line that was read last. */
export const enum Field {
  LineStart,
  /** Behind the prefix. */
  TextStart,
  End,
  NextLineStart,
  // For a block.
  BlockEnd,
  // For a record.
  MessageStart,
  /** The message's first four bytes, after any quote. */
  Opening,
  LevelLetter,
  Month,
  Day,
  SecondOfDay,
  Micros,
  Pid,
  WordingId,
  Count,
}
