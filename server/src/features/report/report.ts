// Reports as they leave the program: with credentials masked, always.
import type { LogModel } from '../../model/log-model';
import { masked, maskFor, type Mask } from '../../model/masking';
import { reportContent } from './content';
import { jsonReport } from './json';
import { findingsInJson } from './json-findings';
import { markdownReport } from './markdown-report';

export interface RenderOptions {
  readonly format: 'json' | 'markdown';
  /** Of the log or bundle. */
  readonly name: string;
  /** Also replaces addresses, host names and e-mail addresses. */
  readonly redact?: boolean | undefined;
}

export function renderReport(model: LogModel, { format, name, redact }: RenderOptions): string {
  const mask = reportMask(model, redact);
  if (format === 'markdown') return markdownReport(mask(name), masked(reportContent(model), mask));
  return `${JSON.stringify(masked(jsonReport(model), mask), null, 2)}\n`;
}

/** A title may name a host that only its quotation shows to be one, whether or not a format prints that. */
export function reportMask(model: LogModel, redact = false): Mask {
  return maskFor(model, { redact, related: redact && findingsInJson(model) });
}
