import type { Rule } from '../../rule';
import { capture, onNode } from '../../titles';

/** What the message shows, what that means, and what to do. */
const KINDS = [
  [
    /cgroup v1/,
    'refuses to run on a host with cgroup v1',
    'Boot the host with cgroup v2, or set failCgroupV1 to false.',
  ],
  [
    /cgroup driver|cgroupsPath|slice as parent/,
    'and the runtime use different cgroup drivers',
    'Set the same cgroup driver, usually systemd, for the kubelet and the runtime.',
  ],
  [
    /memory cgroup|not mounted: \[memory/,
    'finds no memory cgroup',
    'Add "cgroup_memory=1 cgroup_enable=memory" to the kernel\'s command line, and reboot.',
  ],
] as const;

export const cgroupsUnusable: Rule = {
  id: 'cgroups-unusable',
  title: "The host's cgroups do not suit the kubelet",
  meaning:
    'The kubelet and the runtime use different cgroup drivers, a controller is not mounted, or the host has a cgroup version that this kubelet refuses.',
  nextStep: 'Check that the host has cgroup v2 with the cpu, cpuset, memory and pids controllers.',
  headline: ({ node, quotation, reason }) => {
    const what = KINDS.find(([sign]) => sign.test(quotation))?.[1];
    return [
      `The kubelet${onNode(node)} ${what ?? "cannot use the host's cgroups"}`,
      what ? undefined : reason,
    ];
  },
  advice: ({ quotation }) => ({
    text: KINDS.find(([sign]) => sign.test(quotation))?.[2] ?? cgroupsUnusable.nextStep,
    command: 'cat /sys/fs/cgroup/cgroup.controllers',
  }),
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:1511] "Failed to start ContainerManager" err="system validation failed - Following Cgroup subsystem not mounted: [memory]"',
  severity: 'error',
  breaks: ['kubelet', 'runtime', 'start'],
  expected: ['start-up'],
  reads: {
    pattern:
      /kubelet cgroup driver: |expected cgroupsPath to be of format|did not receive slice as parent|not run on a host using cgroup v1|[Ff]ailed to find memory cgroup|^Failed to start ContainerManager.{0,300}(?:[Cc]group|QOS containers)/,
    reason: ({ text }) =>
      capture(text, /(kubelet is configured to not run on a host using cgroup v1)/) ?? text,
  },
};
