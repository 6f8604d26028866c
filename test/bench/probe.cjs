// Loaded into a measured process: it tells its peak memory on exit, and its live memory when asked.
process.on('exit', () => process.stderr.write(`peak ${process.resourceUsage().maxRSS * 1024}\n`));

if (process.send) {
  process.on('message', () => {
    // Buffers are freed one collection after their owners.
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    process.send(heapUsed + external);
  });
}
