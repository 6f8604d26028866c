// Standard output and standard error, as a terminal or a pipe wants them.
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { MAX_WIDTH, painter, type Layout } from '../features/text-layout';
import type { BundleProgress } from '../model/read-bundle';
import { openStandardOutput } from '../sources/own-files/standard-output';
import { maskCredentials } from '../text/credentials';
import { printable } from '../text/safe-text';
import { withoutWorkflowCommands } from '../text/workflow-commands';

const PROGRESS_INTERVAL_MS = 200;
const MIN_WIDTH = 60;
const CLEAR_LINE = '\r\x1b[K';

let output: Writable | undefined;

/** Every command prints through this. Output that is not whole ends it with status 2, unless `head` closed its end. */
export function stdout(): Writable {
  output ??= openStandardOutput().on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') {
      warn(`The output could not be written: ${error.message}.`);
      process.exitCode = 2;
    }
    process.exit();
  });
  return output;
}

/** Holds the input back while the output is waiting to be read. */
export async function* pacedByOutput(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of input) {
    if (stdout().writableNeedDrain) await once(stdout(), 'drain');
    yield chunk;
  }
}

/** Takes whole lines, and resolves once the output has room for more. */
export async function print(text: string): Promise<void> {
  if (!stdout().write(withoutWorkflowCommands(text))) await once(stdout(), 'drain');
}

export function warn(sentence: string): void {
  const line = `kube-klog: ${printable(maskCredentials(sentence)).replaceAll('\n', ' ')}\n`;
  process.stderr.write(withoutWorkflowCommands(line));
}

/** A pipe gets the same lines as a wide terminal. */
export function terminalLayout(): Layout {
  const { isTTY, columns } = process.stdout;
  return {
    width: isTTY && columns > 0 ? Math.max(MIN_WIDTH, Math.min(columns, MAX_WIDTH)) : MAX_WIDTH,
    paint: painter(isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'),
  };
}

/** A line on a terminal's standard error that appears only if reading takes a while. */
export class Progress {
  private lastShownMs = Date.now();
  private isShown = false;

  constructor(
    private readonly totalBytes: number | undefined,
    private readonly stage = 'Reading',
  ) {}

  update(bytes: number): void {
    this.show({ stage: this.stage, bytes, totalBytes: this.totalBytes });
  }

  show({ stage, bytes, totalBytes }: Omit<BundleProgress, 'stage'> & { readonly stage: string }): void {
    if (!process.stderr.isTTY || Date.now() - this.lastShownMs < PROGRESS_INTERVAL_MS) return;
    const share = totalBytes ? ` (${Math.floor((100 * bytes) / totalBytes)}%)` : '';
    process.stderr.write(`${CLEAR_LINE}${stage}: ${Math.round(bytes / 1e6)} MB${share}`);
    this.lastShownMs = Date.now();
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
    this.isShown = false;
  }
}

/** Shows the steps of some reading, and clears the line however that ends. */
export async function withProgress<Result>(
  work: (onProgress: (step: BundleProgress) => void) => Promise<Result>,
): Promise<Result> {
  const progress = new Progress(undefined);
  try {
    return await work((step) => progress.show(step));
  } finally {
    progress.clear();
  }
}
