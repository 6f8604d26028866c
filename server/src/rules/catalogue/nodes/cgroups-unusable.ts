import type { Rule } from '../../rule';

export const cgroupsUnusable: Rule = {
  id: 'cgroups-unusable',
  title: "The host's cgroups do not suit the kubelet",
  meaning:
    'The kubelet and the runtime use different cgroup drivers, a controller is not mounted, or the host has a cgroup version that this kubelet refuses.',
  nextStep:
    'Set the same cgroup driver, usually systemd, for the kubelet and the runtime. Check that the host has cgroup v2 with the cpu, cpuset, memory and pids controllers.',
  advice: () => 'cat /sys/fs/cgroup/cgroup.controllers',
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:1511] "Failed to start ContainerManager" err="system validation failed - Following Cgroup subsystem not mounted: [memory]"',
  severity: 'error',
  breaks: ['runtime', 'start'],
  reads: {
    pattern:
      /kubelet cgroup driver: |expected cgroupsPath to be of format|did not receive slice as parent|not run on a host using cgroup v1|^Failed to start ContainerManager.{0,300}(?:[Cc]group|QOS containers)/,
  },
};
