// `minikube logs` is one text, so its headings stand for paths.
import type { Provenance } from '../../facts/provenance';

const UNITS = new Map([
  ['kubelet', 'kubelet'],
  ['containerd', 'containerd'],
  ['CRI-O', 'crio'],
  ['Docker', 'docker'],
  ['dmesg', 'kernel'],
]);

export function isMinikubeLogs(head: string): boolean {
  const headings = [...head.matchAll(/^(?:\* )?==> (.{1,200}) <==/gm)];
  return headings.some(
    ([, heading = '']) => heading === 'Audit' || heading === 'Last Start' || minikubeSection(heading),
  );
}

export function minikubeSection(heading: string): Provenance | undefined {
  const container = /^([\w.-]+) \[[\da-f]+\]$/.exec(heading)?.[1];
  if (container) return { container };
  const unit = UNITS.get(heading);
  return unit ? { unit } : undefined;
}
