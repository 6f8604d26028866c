// Annotations for GitHub Actions, and Markdown that its step summary takes.
import { isProblem } from '../../diagnosis/finding';
import type { LogModel } from '../../model/log-model';
import type { Mask } from '../../model/masking';
import { countOf, formatCount } from '../../text/phrases';
import { shorten } from '../../text/safe-text';
import { withoutWorkflowCommands } from '../../text/workflow-commands';
import { describeLosses, LOST_EVIDENCE, rootsOf, wordsOf, type Root } from './root-findings';

const LEVELS = ['error', 'warning', 'notice'] as const;
type Level = (typeof LEVELS)[number];

/** GitHub drops a step's further annotations of a level without a word. */
const MAX_PER_LEVEL = 10;
const MAX_TITLE_LENGTH = 255;
const MAX_MESSAGE_LENGTH = 4096;
/** A larger summary is not cut: it is refused. */
const MAX_SUMMARY_BYTES = 1024 * 1024;
const CUT_NOTE =
  '\n\n**The rest is left out, as a step summary holds only 1 MiB.** The JSON report has it.\n';

/** These are the only workflow commands that the program prints. A problem that the good runs have too is a notice. */
export function githubAnnotations(model: LogModel, mask: Mask): string {
  const problems = rootsOf(model).filter(({ finding, fails }) => fails ?? isProblem(finding));
  return LEVELS.flatMap((level) => {
    const lost =
      level === 'error' && model.losses.length > 0
        ? [command(level, { title: LOST_EVIDENCE }, describeLosses(model, mask))]
        : [];
    const roots = problems.filter(({ fails = 'notice' }) => fails === level);
    return [...lost, ...annotate(model, level, roots, MAX_PER_LEVEL - lost.length, mask)];
  }).join('');
}

function annotate(model: LogModel, level: Level, roots: readonly Root[], room: number, mask: Mask): string[] {
  const shown = roots.length > room ? roots.slice(0, room - 1) : roots;
  const annotations = shown.map((root) => {
    const { id, title, path, lines } = wordsOf(model, root, mask);
    const place =
      path && path !== '-' ? { file: path, line: String(root.finding.place.line + 1) } : undefined;
    return command(level, { title: shorten(`${id} ${title}`, MAX_TITLE_LENGTH), ...place }, lines);
  });
  if (shown.length === roots.length) return annotations;
  const title = countOf(roots.length - shown.length, `more ${level}`);
  const note = `GitHub shows ${formatCount(MAX_PER_LEVEL)} for each step. The HTML report has the rest, and so has --all.`;
  return [...annotations, command(level, { title }, [note])];
}

function command(
  level: Level,
  properties: Readonly<Record<string, string>>,
  lines: readonly string[],
): string {
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${escape(value, /[%\r\n:,]/g)}`);
  const message = shorten(withoutWorkflowCommands(lines.join('\n')), MAX_MESSAGE_LENGTH);
  return `::${level} ${pairs.join(',')}::${escape(message, /[%\r\n]/g)}\n`;
}

/** The runner decodes these characters and no others. */
function escape(text: string, special: RegExp): string {
  return withoutWorkflowCommands(text).replace(special, encodeURIComponent);
}

/** It is cut between lines. */
export function fitStepSummary(markdown: string): string {
  const bytes = Buffer.from(markdown);
  if (bytes.length <= MAX_SUMMARY_BYTES) return markdown;
  return bytes.toString('utf8', 0, bytes.lastIndexOf('\n', MAX_SUMMARY_BYTES - CUT_NOTE.length)) + CUT_NOTE;
}
