/** A large folder takes a while to look through. */
const REST_PER_WORK = 20;

/**
 * Polling works on every file system, outside the editor's folders too, and finds a file that does not exist yet.
 * Returns what stops it.
 */
export function poll(intervalMs: number, look: () => Promise<void>): () => void {
  let isStopped = false;
  const wait = (restMs: number): NodeJS.Timeout => setTimeout(() => void run(), restMs).unref();
  let timer = wait(intervalMs);
  async function run(): Promise<void> {
    const startMs = performance.now();
    await look().catch(() => undefined);
    const workMs = Math.min(performance.now() - startMs, intervalMs / 4);
    if (!isStopped) timer = wait(Math.max(intervalMs, workMs * REST_PER_WORK));
  }
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
