// What a hover says of the finding or the routine noise that a record belongs to.
import { ordinalsOf, type Finding } from '../../diagnosis/finding';
import { causeOf, findingsByRecord, type LogModel } from '../../model/log-model';
import type { Change } from '../../protocol';
import { findRule } from '../../rules/catalogue';
import { ruleOf, symptoms } from '../../rules/matching/symptoms';
import { explanationOf, type Rule } from '../../rules/rule';
import type { RecordRow } from '../../store/table';
import { joinParts } from '../../text/phrases';
import { described } from '../budgets';
import { codeBlock, escapeMarkdown } from '../markdown';
import { phrasingOf } from '../phrasing';

const CHANGES: Record<Change, string> = {
  new: '**New:** no good run has this.',
  worse: '**Worse:** the good runs have this, but not as badly.',
  known: '**Known:** a good run has this too.',
};

/** How a finding stands to the good runs, and to its cause. */
export function describeStanding(model: LogModel, finding: Finding): string {
  const cause = causeOf(model, finding);
  const where = cause && escapeMarkdown(phrasingOf(model).place(cause.place));
  return joinParts(
    [
      finding.change && CHANGES[finding.change],
      cause && `**Caused by:** ${escapeMarkdown(described(model, cause).title)} (${where})`,
    ],
    '\n\n',
  );
}

export function explain(model: LogModel, row: RecordRow): string | undefined {
  const finding =
    findingsByRecord(model).get(row.ordinal) ??
    model.findings.find(({ place }) => place.ordinal === row.ordinal);
  if (finding) return explainFinding(model, finding, row);
  const ignored = model.ignored.find((one) => ordinalsOf(one.finding).includes(row.ordinal));
  if (ignored)
    return `**Ignored** (\`${ignored.finding.rule.id}\`): ${escapeMarkdown(ignored.ignore.reason)}`;
  const symptom = model.tableOf(symptoms).factOf(row.ordinal);
  const rule = symptom?.isNoise ? ruleOf(symptom) : undefined;
  return rule && model.policy.rules[rule.id] !== 'off'
    ? explainRule(rule, `Routine: ${rule.title}`)
    : undefined;
}

function explainFinding(model: LogModel, finding: Finding, { ordinal }: RecordRow): string {
  const { rule, place } = finding;
  const { title, message, advice } = described(model, finding);
  return joinParts(
    [
      explainRule(rule, title, advice?.text),
      advice?.command && codeBlock(advice.command, 'sh'),
      describeStanding(model, finding),
      // On its first record the editor shows the diagnostic, which has these words.
      ordinal !== place.ordinal &&
        `Part of the finding on ${escapeMarkdown(phrasingOf(model).place(place))}: ${escapeMarkdown(message)}`,
    ],
    '\n\n',
  );
}

function explainRule(rule: Rule, title: string, advice = rule.nextStep): string {
  // A team's words come with the folder, which may be anybody's. An image in them would be fetched. Advice may quote a log.
  const [meaning, nextStep] = [explanationOf(rule), advice].map((text) =>
    findRule(rule.id) && (text !== advice || advice === rule.nextStep) ? text : escapeMarkdown(text),
  );
  return `**${escapeMarkdown(title)}** (\`${rule.id}\`)\n\n${meaning}\n\n**Next step:** ${nextStep}`;
}
