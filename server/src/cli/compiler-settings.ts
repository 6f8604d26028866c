import { setFlagsFromString } from 'node:v8';

/** V8 complains about a flag that it does not know, so this is set only where it was measured: in Node 20. */
const MEASURED_V8_VERSION = '11.';

/** A report is over in seconds, too soon for V8 to earn back the time it takes to inline `map` and its like. */
export function optimiseForShortRun(): void {
  if (process.versions.v8.startsWith(MEASURED_V8_VERSION))
    setFlagsFromString('--no-turbo-inline-array-builtins');
}
