import { fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';

const STDOUT = 1;

/** To a file, `process.stdout` writes once and ignores a short count, which is all that a full disk gives at first. */
export function openStandardOutput(): Writable {
  if (!fstatSync(STDOUT).isFile()) return process.stdout;
  return new Writable({
    write(bytes: Buffer, _encoding, done) {
      try {
        writeFileSync(STDOUT, bytes);
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });
}
