import type { ServerContext } from '@modelcontextprotocol/server';
import type { BundleProgress, ReadWatch } from '../model/read-bundle';
import { joinParts } from '../text/phrases';

const INTERVAL_MS = 250;

/** One call may unpack, read and read again, and its progress must only rise. So it counts notifications, with no total. */
export function watchOf({ mcpReq: { signal, notify, _meta } }: ServerContext): ReadWatch {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return { signal };
  let [progress, lastSentMs] = [0, -Infinity];
  const onProgress = (step: BundleProgress): void => {
    if (signal.aborted || performance.now() - lastSentMs < INTERVAL_MS) return;
    lastSentMs = performance.now();
    const params = { progressToken, progress: (progress += 1), message: describeStep(step) };
    // It fails only if the client has gone, which also cancels the call.
    notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
  return { signal, onProgress };
}

function describeStep({ stage, bytes, totalBytes }: BundleProgress): string {
  const sizes = [bytes, totalBytes].map((size) => size !== undefined && `${Math.round(size / 1e6)} MB`);
  return `${stage}: ${joinParts(sizes, ' of ')}`;
}
