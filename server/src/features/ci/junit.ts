// JUnit XML, which most CI systems show as a list of tests. A case fails if its finding would fail the gate.
import type { Threshold } from '../../model/gate';
import type { LogModel } from '../../model/log-model';
import type { Mask } from '../../model/masking';
import { printable } from '../../text/safe-text';
import { headlineOf } from '../answer';
import { BUDGET, mostImportant } from '../budgets';
import { describeLosses, LOST_EVIDENCE, rootsOf, wordsOf, type Root } from './root-findings';

export interface JunitOptions {
  /** Of the log or bundle. */
  readonly name: string;
  readonly mask: Mask;
  readonly failOn: Threshold;
}

interface Case {
  readonly group: string;
  readonly name: string;
  readonly lines: readonly string[];
  readonly hasFailed: boolean;
}

/** Beside control characters, XML cannot hold half a surrogate pair or these two, even as references. */
const NOT_XML = /[\p{Surrogate}\ufffe\uffff]/gu;

export function junitReport(model: LogModel, options: JunitOptions): string {
  const { name, mask } = options;
  const cases = findingCases(model, options);
  if (model.losses.length > 0)
    cases.push({
      group: 'evidence',
      name: LOST_EVIDENCE,
      lines: describeLosses(model, mask),
      hasFailed: true,
    });
  // Some readers take a suite with no case for a failure.
  if (cases.length === 0)
    cases.push({ group: 'verdict', name: mask(headlineOf(model)), lines: [], hasFailed: false });
  const failures = cases.filter(({ hasFailed }) => hasFailed).length;
  const counts = `tests="${cases.length}" failures="${failures}" errors="0"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="kube-klog" ${counts}>
  <testsuite name="${escape(mask(name))}" ${counts} skipped="0" time="0">
${cases.map(caseInXml).join('\n')}
  </testsuite>
</testsuites>
`;
}

function findingCases(model: LogModel, { mask, failOn }: JunitOptions): Case[] {
  const hasFailed = ({ fails }: Root): boolean => fails === 'error' || fails === failOn;
  const titles = new Set<string>();
  return mostImportant(rootsOf(model), BUDGET.findings, (root) => Number(hasFailed(root))).map((root) => {
    const { id, title, lines } = wordsOf(model, root, mask);
    // Of cases that share a name, GitLab keeps only one.
    const name = titles.has(title) ? `${title} (${id})` : title;
    titles.add(title);
    return { group: root.finding.rule.id, name, lines, hasFailed: hasFailed(root) };
  });
}

function caseInXml({ group, name, lines, hasFailed }: Case): string {
  const text = escape(lines.join('\n'));
  return `    <testcase classname="kube-klog.${escape(group)}" name="${escape(name)}" time="0">
      ${hasFailed ? `<failure message="${escape(name)}">${text}</failure>` : `<system-out>${text}</system-out>`}
    </testcase>`;
}

/** Brackets and a line's first colon are references too, so that a runner sees no command, and a parser the text as it was. */
function escape(text: string): string {
  return printable(text)
    .replace(NOT_XML, '\ufffd')
    .replace(/[&<>"[]|^:/gm, (character) => `&#${character.charCodeAt(0)};`);
}
