import type { Rule } from '../../rule';

export const deprecationNotice: Rule = {
  id: 'deprecation-notice',
  title: 'Something is deprecated',
  meaning: 'An API version, flag or feature gate still works, and a later release will remove it.',
  nextStep: 'Replace it before you upgrade.',
  headline: ({ who, reason }) => [`${who} warns of a deprecation`, reason],
  sample:
    'W0314 09:00:00.000001       1 warnings.go:70] policy/v1beta1 PodDisruptionBudget is deprecated in v1.21+, unavailable in v1.25+; use policy/v1 PodDisruptionBudget',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern:
      /^(?:(?:Warning: |WARNING: )?[^:]{1,120} (?:is|are) (?:now )?deprecated|Setting (?:GA|deprecated) feature gate)/,
    unless: /(?:is|are) no longer (?:supported|served)|ha(?:s|ve) been removed/,
  },
};
