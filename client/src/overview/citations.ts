import type { Overview, Spot } from '../../../server/src/protocol';

/** `line 7`, or `kube-apiserver:7` in a bundle. */
export function cite({ path, citation, line, character }: Spot, { isFlattened }: Overview): string {
  if (path !== undefined) return citation ?? `${path}:${line + 1}`;
  const count = (index: number): string => (index + 1).toLocaleString('en-US');
  return `line ${count(line)}${isFlattened ? `, column ${count(character)}` : ''}`;
}

/** With the whole path, for a hover. */
export function citeInFull(spot: Spot, overview: Overview): string {
  return cite({ ...spot, citation: undefined }, overview);
}
