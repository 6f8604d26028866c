// Compiles server/kernel to WebAssembly, as the module that the build and the tests give to the scanner.
import { join } from 'node:path';
import asc from 'assemblyscript/asc';

export const KERNEL_MODULE = 'virtual:kernel';

/** For the chunk. `server/kernel/index.ts` checks that it is enough. */
const RESERVED_BYTES = 129 * 1024;

/** JavaScript whose default export is the binary, in base64. */
export async function compileKernelModule() {
  let binary;
  const { error, stderr } = await asc.main(
    [
      ...['index.ts', '--baseDir', join(import.meta.dirname, '../server/kernel'), '--outFile', 'kernel.wasm'],
      ...['-O3', '--enable', 'simd', '--runtime', 'stub', '--use', 'abort='],
      ...['--memoryBase', String(RESERVED_BYTES)],
    ],
    { writeFile: (name, contents) => void (binary = contents) },
  );
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  return `export default '${Buffer.from(binary).toString('base64')}';`;
}
