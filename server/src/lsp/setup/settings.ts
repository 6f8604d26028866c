import type { RuleSetting, Settings } from '../../protocol';
import { findRule } from '../../rules/catalogue';
import { isJsonObject } from '../../scan/json-record';

const RULE_SETTINGS: readonly unknown[] = ['error', 'warning', 'info', 'off'] satisfies RuleSetting[];

/** Takes what a client sent for `kubeKlog`. Whatever is missing or wrong gets its default. */
export function readSettings(given: unknown): { settings: Settings; problems: string[] } {
  const problems: string[] = [];
  const section = (name: string): Record<string, unknown> => {
    const value = isJsonObject(given) ? given[name] : undefined;
    return isJsonObject(value) ? value : {};
  };
  const rules = Object.entries(section('rules')).filter((pair): pair is [string, RuleSetting] => {
    const [id, value] = pair;
    const isKnown = findRule(id) !== undefined;
    if (!isKnown) problems.push(`kubeKlog.rules names "${id}", which is not a rule.`);
    else if (!RULE_SETTINGS.includes(value))
      problems.push(
        `kubeKlog.rules sets "${id}" to ${JSON.stringify(value)}: use error, warning, info or off.`,
      );
    return isKnown && RULE_SETTINGS.includes(value);
  });
  const settings: Settings = {
    diagnostics: { mode: section('diagnostics').mode === 'records' ? 'records' : 'findings' },
    rules: Object.fromEntries(rules),
    inlayHints: {
      silences: section('inlayHints').silences !== false,
      traceTotals: section('inlayHints').traceTotals !== false,
    },
    codeLens: { phases: section('codeLens').phases !== false, stalls: section('codeLens').stalls !== false },
  };
  return { settings, problems };
}

export const DEFAULT_SETTINGS = readSettings(undefined).settings;
