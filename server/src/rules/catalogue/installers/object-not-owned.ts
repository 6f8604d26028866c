import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const objectNotOwned: Rule = {
  id: 'object-not-owned',
  title: 'An object belongs to no release, or to another',
  meaning:
    'Helm will not take over an object that it did not create for this release. An earlier install or kubectl left it.',
  nextStep: 'Delete the object, or let Helm adopt it with --take-ownership.',
  headline: ({ subject, quotation }) =>
    `${subject?.name ?? 'An object'} already exists and ${quotation.includes('current value is') ? 'belongs to another release' : 'is not managed by this release'}, so Helm stops`,
  sample:
    'Error: INSTALLATION FAILED: Unable to continue with install: ClusterRole "web-reader" in namespace "" exists and cannot be imported into the current release: invalid ownership metadata',
  severity: 'error',
  course: 'once',
  reads: {
    pattern:
      /exists and cannot be imported into the current release|rendered manifests contain a (?:new )?resource that already exists/,
    subject: named('Object', /\b(\w{1,63} "[^"]{1,253}") in namespace "[^"]*" exists/),
    reason: ({ text }) =>
      capture(text, /\b(\w{1,63} "[^"]{1,253}" in namespace "[^"]*" exists and cannot be imported)/) ?? text,
  },
};
