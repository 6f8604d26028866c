// Runs one task on many inputs, on a pool of threads where that pays for starting them.
import { availableParallelism } from 'node:os';
import { sum } from 'd3-array';
import { executablePath } from '../executable';
import { UserError } from '../user-error';

export interface Watch {
  readonly signal?: AbortSignal | undefined;
  /** Takes the number of bytes that have been read since it was last called. */
  readonly onBytes?: ((bytes: number) => void) | undefined;
}

/** Its input and output are plain data. The executable must serve it (`main.ts`). */
export interface Task<Input, Output> {
  readonly name: string;
  readonly run: (input: Input, watch: Watch) => Promise<Output>;
  readonly bytesOf: (input: Input) => number;
}

/** An error loses its class on the way between threads. */
type Answer<Output> = { readonly outputs: readonly Output[] } | { readonly refusal: string };

/** A thread takes as long to start and warm up as this takes to read. */
const MIN_BYTES_PER_THREAD = 8 * 1024 * 1024;
const MAX_THREADS = 8;
/** Each message wakes the main thread, which then competes for a core. */
const PROGRESS_BYTES = 4 * 1024 * 1024;
/** Small files travel together, since a message costs as much as reading one. */
const BATCH_BYTES = 256 * 1024;

/** How many threads are worth starting for this much to read. */
export function threadsFor(bytes: number): number {
  return Math.min(Math.floor(bytes / MIN_BYTES_PER_THREAD), availableParallelism(), MAX_THREADS);
}

/** The outputs are in the order of the inputs, whichever thread made them. */
export async function runOnAll<Input, Output>(
  task: Task<Input, Output>,
  inputs: readonly Input[],
  watch: Watch = {},
): Promise<Output[]> {
  const threads = Math.min(inputs.length, threadsFor(sum(inputs, task.bytesOf)));
  if (threads > 1) return runOnPool(task, inputs, threads, watch);
  const outputs: Output[] = [];
  for (const input of inputs) outputs.push(await task.run(input, watch));
  return outputs;
}

export async function serveTasks(tasks: readonly Task<never, unknown>[]): Promise<void> {
  const { worker, workerEmit } = (await import('workerpool')).default;
  const serve =
    ({ run }: Task<never, unknown>) =>
    async (batch: readonly never[]): Promise<Answer<unknown>> => {
      let untold = 0;
      const onBytes = (bytes: number): void => {
        if ((untold += bytes) < PROGRESS_BYTES) return;
        workerEmit(untold);
        untold = 0;
      };
      try {
        const outputs: unknown[] = [];
        for (const input of batch) outputs.push(await run(input, { onBytes }));
        workerEmit(untold);
        return { outputs };
      } catch (error) {
        if (error instanceof UserError) return { refusal: error.message };
        throw error;
      }
    };
  worker(Object.fromEntries(tasks.map((task) => [task.name, serve(task)])));
}

async function runOnPool<Input, Output>(
  { name, bytesOf }: Task<Input, Output>,
  inputs: readonly Input[],
  maxWorkers: number,
  { signal, onBytes }: Watch,
): Promise<Output[]> {
  const pool = (await import('workerpool')).default.pool(executablePath(), {
    workerType: 'thread',
    maxWorkers,
  });
  const stop = (): void => void pool.terminate(true);
  const outputs = new Array<Output>(inputs.length);
  // The largest go first, so that the threads finish together.
  const queue = inputs
    .map((input, index) => ({ input, index }))
    .sort((a, b) => bytesOf(a.input) - bytesOf(b.input));
  const takeBatch = (): typeof queue => {
    const batch: typeof queue = [];
    for (let bytes = 0, next; bytes < BATCH_BYTES && (next = queue.pop()); bytes += bytesOf(next.input))
      batch.push(next);
    return batch;
  };
  const work = async (): Promise<void> => {
    while (!signal?.aborted && queue.length > 0) {
      const batch = takeBatch();
      const sent = batch.map(({ input }) => input);
      const answer = (await pool.exec(name, [sent], { on: onBytes })) as Answer<Output>;
      if ('refusal' in answer) throw new UserError(answer.refusal);
      batch.forEach(({ index }, at) => (outputs[index] = answer.outputs[at] as Output));
    }
  };
  signal?.addEventListener('abort', stop);
  try {
    await Promise.all(Array.from({ length: maxWorkers }, work));
    return outputs;
  } finally {
    queue.length = 0;
    signal?.removeEventListener('abort', stop);
    stop();
    signal?.throwIfAborted();
  }
}
