// Typed objects written out in a line, for the models of what Kubernetes does.
const UNITS = { m: 1e-3, Mi: 2 ** 20, Gi: 2 ** 30 };

export function quantity(text) {
  const [, number, unit] = /^([\d.]+)(\w*)$/.exec(text);
  return { value: Number(number) * (UNITS[unit] ?? 1), text };
}

export function resources(texts) {
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, quantity(text)]));
}

export function container({ requests = {}, limits = {}, ...rest } = {}) {
  return { name: 'app', role: 'app', requests: resources(requests), limits: resources(limits), ...rest };
}

export function label(key, ...values) {
  return { key, operator: 'In', values };
}
