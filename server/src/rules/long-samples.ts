import { range } from 'd3-array';

/** One klog record every 20 ms, from its level, its source and its message. */
export function repeated(count: number, level: 'I' | 'E', record: (index: number) => string): string {
  const timeOf = (index: number): string => new Date(index * 20).toISOString().slice(14, 23);
  return range(count)
    .map((index) => `${level}0314 09:${timeOf(index)}000       1 ${record(index)}`)
    .join('\n');
}

export function requestsAnswered(count: number, status: number, verb = 'LIST', path = 'pods'): string {
  const record = `httplog.go:134] "HTTP" verb="${verb}" URI="/api/v1/${path}" latency="4ms" userAgent="poller/v1.2.0" resp=${status}`;
  return repeated(count, 'I', () => record);
}
