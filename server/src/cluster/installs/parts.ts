// What an install waited for, found backwards from its end: only what came last held it up.
import { greatest, least } from 'd3-array';
import { fitted } from '../../store/fitted';
import { SECOND_MS } from '../../text/time';
import { CLOCK_SLACK_MS, type Interval, type Part } from './timed-phase';
import type { Launch } from './launches';

/** An init container that ends this soon after another pod or Job did was polling for it. */
const POLL_MS = 15 * SECOND_MS;

/** An install that succeeded did not wait for what was ready only after it. */
export function partsOf(install: Interval, launches: readonly Launch[], isOpen: boolean): readonly Part[] {
  const left = new Set(launches.filter(({ endMs }) => isOpen || endMs <= install.endMs + CLOCK_SLACK_MS));
  const path: Part[] = [];
  let cursorMs = install.endMs;
  let next = lastToEnd(left, cursorMs);
  while (next && cursorMs > install.startMs) {
    left.delete(next);
    const { parts, fromMs, waitedFor } = followBack(next, cursorMs, left);
    path.unshift(...parts);
    cursorMs = fromMs;
    next =
      waitedFor ??
      greatest(
        [...left].filter(({ endMs }) => endMs <= fromMs + CLOCK_SLACK_MS),
        ({ endMs }) => endMs,
      );
  }
  return cover(install, path);
}

/** Of several that never ended, those still in their init containers are likely to wait for the others. */
function lastToEnd(launches: ReadonlySet<Launch>, endMs: number): Launch | undefined {
  const unfinished = [...launches].filter((launch) => launch.endMs > endMs + CLOCK_SLACK_MS);
  const isInInit = ({ waits }: Launch): boolean =>
    waits().findLast(({ startMs }) => startMs < endMs)?.kind === 'init';
  return (
    unfinished.find((launch) => !isInInit(launch)) ??
    least(unfinished, ({ startMs }) => startMs) ??
    greatest(launches, (launch) => launch.endMs)
  );
}

function followBack(
  launch: Launch,
  untilMs: number,
  others: ReadonlySet<Launch>,
): { parts: Part[]; fromMs: number; waitedFor: Launch | undefined } {
  const waits = launch.waits();
  const inits = waits.filter(({ kind, endMs }) => kind === 'init' && endMs <= untilMs);
  const waitedFor = greatest(
    [...others].filter((other) =>
      inits.some(
        ({ startMs, endMs }) =>
          other.endMs > startMs + CLOCK_SLACK_MS && other.endMs <= endMs && endMs - other.endMs <= POLL_MS,
      ),
    ),
    ({ endMs }) => endMs,
  );
  const fromMs = Math.min(waitedFor?.endMs ?? launch.startMs, untilMs);
  const whole = { startMs: launch.startMs, endMs: launch.endMs, about: `${launch.namespace}/${launch.name}` };
  const parts = launch.kind === 'Job' ? [{ ...whole, kind: 'job' as const }] : waits;
  return { parts: clipped(parts, { startMs: fromMs, endMs: untilMs }), fromMs, waitedFor };
}

function clipped(parts: readonly Part[], { startMs, endMs }: Interval): Part[] {
  return parts
    .map((part) => ({
      ...part,
      startMs: Math.max(part.startMs, startMs),
      endMs: Math.min(part.endMs, endMs),
    }))
    .filter((part) => part.endMs > part.startMs);
}

/** Joins like parts that touch, and fills the gaps. */
function cover(install: Interval, path: readonly Part[]): readonly Part[] {
  const parts: Part[] = [];
  const add = (part: Part): void => {
    const last = parts.at(-1);
    if (last?.kind === part.kind && last.about === part.about)
      parts[parts.length - 1] = { ...last, endMs: part.endMs };
    else parts.push(part);
  };
  const fillUntil = (endMs: number): void => {
    const startMs = parts.at(-1)?.endMs ?? install.startMs;
    if (endMs > startMs) add({ kind: 'other', about: undefined, startMs, endMs });
  };
  for (const part of clipped(path, install)) {
    fillUntil(part.startMs);
    add(part);
  }
  fillUntil(install.endMs);
  return fitted(parts);
}
