// Runs the named files of clicks/ in one editor, which takes longer to start than most tests take to run.
import { after, afterEach } from 'node:test';
import { clearUp, startSession } from './session.mjs';

after(await startSession());
afterEach(clearUp);
await Promise.all(process.argv.slice(2).map((part) => import(`./clicks/${part}.mjs`)));
