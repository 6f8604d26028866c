import { detach } from './log-text';

const MAX_REMEMBERED = 4096;
const MAX_TEXT_LENGTH = 256;

/** A pure function of a short text that remembers its latest results, which callers must not change. */
export function memoized<Result extends object | string>(
  compute: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > MAX_TEXT_LENGTH) return compute(text);
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size >= MAX_REMEMBERED) results.clear();
    const kept = detach(text);
    const result = compute(kept);
    results.set(kept, result);
    return result;
  };
}
