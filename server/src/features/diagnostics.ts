import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import type { IndexedEntry } from '../model/entry-index';
import type { LogModel } from '../model/log-model';
import { readGist } from '../parse/gist';
import { LANGUAGE_ID, type Settings, type Severity } from '../protocol';
import { moreFindings } from '../rules/catalogue/more-findings';
import { classify } from '../rules/classify';
import type { Finding } from '../rules/finding';
import { Leftovers } from '../rules/leftovers';
import { excerpt } from '../words/log-text';
import { countOf } from '../words/phrases';
import { findingsInForce } from './findings-in-force';
import { EntryText, firstLineOf, onLine, pointAt, type LogDocument } from './log-document';

/** VS Code underlines no more than this. */
export const MAX_DIAGNOSTICS = 500;

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** One for each finding. It needs no text, so it serves files that are read from disk too. */
export function findingDiagnostics(uri: string, model: LogModel, settings: Settings): Diagnostic[] {
  return withinBudget(findingsInForce(model, settings), model).map((finding) => ({
    range: onLine(finding.place.line, finding.place.column, finding.endColumn),
    severity: SEVERITIES[finding.severity],
    code: finding.rule.id,
    source: LANGUAGE_ID,
    message: finding.message,
    relatedInformation: finding.related.map(({ place, note }) => ({
      location: { uri, range: pointAt(place) },
      message: note,
    })),
  }));
}

function withinBudget(findings: Finding[], model: LogModel): Finding[] {
  if (findings.length <= MAX_DIAGNOSTICS) return findings;
  const leftovers = new Leftovers();
  for (const finding of findings.splice(MAX_DIAGNOSTICS - 1)) {
    leftovers.add(finding, finding.rule === moreFindings ? model.omitted.findings : 1);
  }
  const rest = leftovers.asFinding();
  return rest ? [...findings, rest] : findings;
}

/** One for each W, E and F record and each crash, with the log's own severity. */
export function recordDiagnostics(document: LogDocument): Diagnostic[] {
  const candidates = [...document.index.between()].filter(({ level }) => level !== 'info');
  const isWarning = ({ level }: IndexedEntry): number => Number(level === 'warning');
  candidates.sort((a, b) => isWarning(a) - isWarning(b));

  const diagnostics: Diagnostic[] = [];
  for (const [position, indexed] of candidates.entries()) {
    const rest = candidates.length - position;
    if (diagnostics.length === MAX_DIAGNOSTICS - 1 && rest > 1) {
      const message = `${countOf(rest, 'more record')} did not fit in the list; the first of them is here.`;
      return [
        ...diagnostics,
        { ...notice(message), code: moreFindings.id, range: firstLineOf(document, indexed) },
      ];
    }
    const diagnostic = diagnoseRecord(document, indexed);
    if (diagnostic) diagnostics.push(diagnostic);
  }
  return diagnostics;
}

function diagnoseRecord(document: LogDocument, indexed: IndexedEntry): Diagnostic | undefined {
  const { entry } = new EntryText(document, indexed);
  const code = entry && classify(entry, true)?.rule.id;
  const setting = document.settings.rules[code ?? ''];
  if (!entry || setting === 'off') return undefined;
  return {
    range: firstLineOf(document, indexed),
    severity: SEVERITIES[setting ?? (indexed.level === 'warning' ? 'warning' : 'error')],
    code,
    source: LANGUAGE_ID,
    message: excerpt(readGist(entry.message).text, 500) || '(no message)',
  };
}

/** Something to say about the log as a whole. */
export function notice(message: string): Diagnostic {
  return { range: onLine(0, 0, 0), severity: DiagnosticSeverity.Information, source: LANGUAGE_ID, message };
}
