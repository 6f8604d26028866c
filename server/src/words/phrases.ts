/** `1,024`, whatever the machine's locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** `a, b and c`, or `a, b and others` past the limit. */
export function listOf(items: readonly string[], limit = 3): string {
  const shown = items.length > limit ? [...items.slice(0, limit), 'others'] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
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
