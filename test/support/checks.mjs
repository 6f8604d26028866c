import { reportOfFiles } from './bundles.mjs';
import { listsOf, node } from './shop.mjs';

/** There is a node, unless the objects bring their own. */
export async function problemsOf(objects, files = {}) {
  const all = objects.some(({ kind }) => kind === 'Node') ? objects : [node('worker-1'), ...objects];
  const { findings } = await reportOfFiles({ ...listsOf(all), ...files });
  return findings.filter(({ severity }) => severity !== 'info');
}

/** The errors and warnings that have no cause above them. */
export async function rootsOf(objects, files) {
  const roots = (await problemsOf(objects, files)).filter(({ causedBy }) => !causedBy);
  return roots.map(({ severity, title }) => `${severity}: ${title}`);
}

/** The titles of all errors and warnings, each cause before its effects. */
export const linksOf = async (objects, files) => (await problemsOf(objects, files)).map(({ title }) => title);

export const manifestOf = ({ metadata: { name, namespace }, kind, spec }) => ({
  [`manifests/${name}.json`]: JSON.stringify(
    { apiVersion: 'v1', kind, metadata: { name, namespace }, spec },
    null,
    2,
  ),
});
