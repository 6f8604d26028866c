// Reports as they leave the program: with credentials masked, always.
import type { JudgedModel } from '../../model/judged';
import type { LogModel } from '../../model/log-model';
import { masked, maskFor, type Mask } from '../../model/masking';
import { formatJson } from '../../text/workflow-commands';
import { DEFAULT_ROOM, shortAnswer } from '../short-answer/short-answer';
import { PLAIN, type Layout } from '../text-layout';
import { jsonReport } from './json';
import { findingsInJson } from './json-findings';
import { markdownReport } from './markdown-report';
import { maskedTables } from './tables';
import { textReport } from './text-report';

export interface RenderOptions {
  readonly format: 'text' | 'json' | 'markdown';
  /** Of the log or bundle. */
  readonly name: string;
  /** Also replaces addresses, host names and e-mail addresses. */
  readonly redact?: boolean | undefined;
  /** Every finding in full, and the tables. JSON is always whole. */
  readonly all?: boolean | undefined;
  readonly layout?: Layout;
  /** What to type before an id to see that finding. */
  readonly showCommand?: string;
}

export function renderReport(model: JudgedModel, options: RenderOptions): string {
  const { format, name, redact, all, layout = PLAIN, showCommand = 'show' } = options;
  const mask = reportMask(model, redact);
  if (format === 'json') return formatJson(masked(jsonReport(model), mask));
  if (format === 'text') return textReport(model, { mask, layout, all, showCommand: mask(showCommand) });
  const answer = shortAnswer(model, { mask, room: all ? Infinity : DEFAULT_ROOM });
  return markdownReport(mask(name), answer, all ? maskedTables(model, mask) : []);
}

/** A title may name a host that only its quotation shows to be one, whether or not a format prints that. */
export function reportMask(model: LogModel, redact = false): Mask {
  return maskFor(model, { redact, related: redact && findingsInJson(model) });
}
