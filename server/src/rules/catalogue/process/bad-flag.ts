import type { Rule } from '../../rule';

export const badFlag: Rule = {
  id: 'bad-flag',
  title: 'A flag is not accepted',
  meaning: 'The process does not know a flag or feature gate, or refuses its value. Upgrades remove both.',
  nextStep: "Correct the flag in the manifest or the unit file, against this version's --help.",
  headline: ({ who }) => `${who} refuses a flag`,
  sample:
    'E0314 09:00:00.000001       1 run.go:72] "command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"',
  severity: 'error',
  reads: {
    pattern:
      /unknown (?:shorthand )?flag: |flag provided but not defined|invalid argument "[^"]*" for "-|unrecognized feature gate: |cannot set feature gate |is a required flag|--[\w-]+ (?:must|should) be |enable-admission-plugins plugin "/,
    splitsBy: 'template',
    isPerContainer: true,
  },
};
