import plur from 'plur';

// Reports read the same whatever the machine's locale. `Intl` would add a tenth to a small report's time.

/** `1,024` */
export function formatCount(count: number): string {
  return String(Math.round(count * 1000) / 1000).replace(/(?<=^-?\d+)(?=(?:\d{3})+(?:\.|$))/g, ',');
}

export function countOf(count: number, singular: string): string {
  return `${formatCount(count)} ${plur(singular, count)}`;
}

/** `a, b and c`, or `a, b and others` past the limit. */
export function listOf(items: readonly string[], limit = 3, conjunction = 'and'): string {
  const all = items.length > limit ? [...items.slice(0, limit), 'others'] : items;
  return all.length < 2 ? all.join('') : `${all.slice(0, -1).join(', ')} ${conjunction} ${all.at(-1)}`;
}

/** Joins the parts that exist. */
export function joinParts(parts: readonly (string | false | undefined)[], separator = ' '): string {
  return parts.filter(Boolean).join(separator);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function asSentence(text: string): string {
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}
