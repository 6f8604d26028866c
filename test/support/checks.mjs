import { reportOfFiles } from './bundles.mjs';
import { listsOf, node } from './shop.mjs';

/** The errors and warnings that have no cause above them. There is a node, unless the objects bring their own. */
export async function rootsOf(objects, files = {}) {
  const all = objects.some(({ kind }) => kind === 'Node') ? objects : [node('worker-1'), ...objects];
  const { findings } = await reportOfFiles({ ...listsOf(all), ...files });
  return findings
    .filter(({ severity, causedBy }) => severity !== 'info' && !causedBy)
    .map(({ severity, title }) => `${severity}: ${title}`);
}

export const manifestOf = ({ metadata: { name, namespace }, kind, spec }) => ({
  [`manifests/${name}.json`]: JSON.stringify(
    { apiVersion: 'v1', kind, metadata: { name, namespace }, spec },
    null,
    2,
  ),
});
