import { named } from '../../../facts/subject';
import { listOf } from '../../../text/phrases';
import type { Rule } from '../../rule';

export const crdMissing: Rule = {
  id: 'crd-missing',
  title: 'The API server does not serve a kind',
  meaning:
    'Its CRD is not installed, or this version of the API has been removed. During an install that can pass by itself.',
  nextStep: 'Install the CRDs at the version that this program asks for, or upgrade the program.',
  headline: ({ who, victims }) =>
    `${who} needs ${
      victims.length > 0
        ? listOf(
            victims.map(({ name }) => name),
            2,
          )
        : 'a kind'
    }, which the API server does not serve`,
  advice: () => 'kubectl api-resources',
  sample:
    'E0314 09:00:00.000001       1 kind.go:71] "if kind is a CRD, it should be installed before calling Start" err="no matches for kind \\"Cart\\" in version \\"acme.test/v1\\""',
  severity: 'warning',
  lasting: 'error',
  expected: ['start-up', 'rollout'],
  comesInEpisodes: true,
  breaks: ['served kinds'],
  reads: {
    reason: ({ text }) => text.slice(Math.max(0, text.indexOf('no matches for '))),
    pattern:
      /no matches for (?:kind "|\S+, Resource=)|the server doesn't have a resource type "|[Ff]ailed to (?:list|watch)\b.{0,300}could not find the requested resource/,
    victim: named('Kind', /(?:for kind|resource type) "(\w+)"|\*v\w+\.(\w+)|Resource=(\w+)/),
  },
};
