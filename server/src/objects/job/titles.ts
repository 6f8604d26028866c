// The console does not say which module a task ran, so its title has to.

const INSTALLS = /\b(?:deploy|install|upgrade|apply)\b/i;
const CHART = /\b(?:helm|charts?)\b/i;
/** Work on Helm itself, or on a chart's files. */
const NOT_A_RELEASE =
  /\b(?:binary|plugins?|repo|repositor(?:y|ies)|values|diff|dependenc(?:y|ies))\b|\bhelm$/i;
const WAITS =
  /^(?:wait|validate|verify|check)\b.*\b(?:for|until|till|ready|reachable|running|available|up)\b/i;

/** It installs a Helm chart: `Deploy Helm chart`. */
export function isInstallTitle(title: string): boolean {
  return INSTALLS.test(title) && CHART.test(title) && !NOT_A_RELEASE.test(title);
}

/** `Wait until identity service ready` */
export function isWaitTitle(title: string): boolean {
  return WAITS.test(title);
}
