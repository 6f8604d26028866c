// The scanner's byte work, in AssemblyScript. It is compiled to WebAssembly, and `scan/kernel.ts` drives it.
import { VECTOR_BYTES } from './bytes';
import { CHUNK_BYTES, MAX_TEXT_BYTES } from './contract';

export { BLOCK, readBlock } from './blocks';
export { FIELDS } from './fields';
export { endChunk } from './line';
export { addOpening, clearOpenings, setKeyword } from './notable';
export { setPrefix } from './prefix';
export { readLine, skipQuietRecords } from './records';
export { identify } from './wordings';

/** Where JavaScript writes a text that is not part of the chunk. */
export const TEXT = memory.data(MAX_TEXT_BYTES + VECTOR_BYTES);

// The build leaves the start of memory free for the chunk, and for searches that read past its end.
assert(ASC_MEMORY_BASE >= CHUNK_BYTES + 4 * VECTOR_BYTES);
