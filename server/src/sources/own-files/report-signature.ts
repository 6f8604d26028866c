// How the reports and baselines that kube-klog writes begin. They may be replaced, and are never evidence.

const VERDICT = /(?:(?:Failing|Problems|Clean|Incomplete|Not in the good runs)[:,]|Nothing went wrong) /;
const FINDING_OR_EXTENT = /\nF\d+ +(?:error|warning|info) |\nRead (?:\d|no log)/;

const SIGNATURES = [
  new RegExp(`^${VERDICT.source}[^]*?(?:${FINDING_OR_EXTENT.source})`),
  /^## Log report: /,
  /^\{\s*"schemaVersion": ?1,\s*"(?:verdict": ?\{\s*"state": ?"\w+",\s*"headline|summary)":/,
  /^<!doctype html>[^]{0,500}<title>kube-klog report<\/title>/,
  /^<\?xml [^>]*>\s*<testsuites name="kube-klog"/,
];

/** It is the first field, and stays so if a tool sorts them. A merge may have left its marks before it. */
export const BASELINE_SIGNATURE = /^(?:<{7}.*)?\s*\{\s*"baseline"\s*:\s*"kube-klog"/;

export function beginsAsReport(head: string): boolean {
  return SIGNATURES.some((signature) => signature.test(head));
}
