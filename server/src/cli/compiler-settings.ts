import { setFlagsFromString } from 'node:v8';

const FLAGS = ['--no-turbo-inline-array-builtins', '--max-inlined-bytecode-size-cumulative=300'];
/** V8 complains about a flag that it does not know, so they are set only where they were measured: Node 20. */
const V8_VERSION = '11.';

/** A report is over in seconds, too soon for V8's most thorough optimisation to earn back the time it takes. */
export function optimiseForShortRun(): void {
  if (process.versions.v8.startsWith(V8_VERSION)) setFlagsFromString(FLAGS.join(' '));
}
