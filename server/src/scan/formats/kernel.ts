import type { Level } from '../header';
import { lineFormat } from './format';

const KERNEL_WORDINGS: readonly (readonly [RegExp, Level])[] = [
  [
    /[Oo]ut of memory: Kill|^Kernel panic|table full, dropping packet|neighbor table overflow|^(?:EXT4-fs|XFS|BTRFS) error|I\/O error, dev (?!fd|sr|loop)|Remounting filesystem read-only|soft lockup/,
    'error',
  ],
  [
    /^(?:\[UFW BLOCK\]|\w{0,40}_(?:REJECT|DROP):) ?IN=(?:cni|flannel|cali|cilium|lxc|weave|vxlan|tunl)/,
    'warning',
  ],
  [/blocked for more than \d+ seconds|invoked oom-killer|segfault at /, 'warning'],
];

/** The kernel's lines in a journal or a syslog, which have lost their levels. */
export const kernel = lineFormat({
  name: 'kernel',
  prefix: /^(?:\[ {0,8}\d{1,10}\.\d{6}\] )?/,
  writer: /(?:^| )kernel$/,
  wordings: KERNEL_WORDINGS,
  continues: 'never',
  samples: [
    {
      lines: ['Mar 14 09:26:53 cp-1 kernel: [ 812.120044] Out of memory: Killed process 4211 (etcd)'],
      level: 'error',
      time: '03-14 09:26:53.000',
      says: 'Out of memory: Killed process 4211 (etcd)',
    },
  ],
});

/** With `-T`, with `-H`, or with the seconds since boot. */
export const dmesg = lineFormat({
  name: 'kernel',
  prefix:
    /^\[(?:[ +]{0,8}\d{1,10}\.\d{6}|[A-Z][a-z]{2}[ \d]\d \d\d:\d\d|[A-Z][a-z]{2} (?<time>[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \d{4}))\] /,
  wordings: KERNEL_WORDINGS,
  continues: 'never',
  samples: [
    {
      lines: ['[Fri Mar 14 09:26:53 2025] nf_conntrack: table full, dropping packet'],
      level: 'error',
      time: '2025-03-14 09:26:53.000',
      says: 'nf_conntrack: table full, dropping packet',
    },
    { lines: ['[  +0.000412] eth0: renamed from veth1'], level: 'info', says: 'eth0: renamed from veth1' },
  ],
});
