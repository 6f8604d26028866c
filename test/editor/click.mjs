// Runs the named files of clicks/ in one editor, which takes longer to start than most tests take to run.
import { after, afterEach } from 'node:test';
import { clearUp, startSession } from './session.mjs';

after(await startSession());
afterEach(clearUp);
for (const part of process.argv.slice(2)) await import(`./clicks/${part}.mjs`);
