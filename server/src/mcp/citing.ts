// An agent cannot click, so a citation has its file's whole path, even where there is only one.
import { pathOf, type LogModel } from '../model/log-model';
import type { Spot } from '../protocol';
import type { Place } from '../store/table';
import { maskCredentials } from '../text/credentials';
import { joinParts } from '../text/phrases';
import { oneLine, shorten } from '../text/safe-text';

const MAX_CONTEXT_LENGTH = 240;

export function citeSpot(
  model: LogModel,
  { path = model.logs[0]?.path ?? '', line, character }: Spot,
): string {
  return joinParts([oneLine(path), `${line + 1}`, model.totals.isFlattened && `${character + 1}`], ':');
}

export function citePlace(model: LogModel, place: Place): string {
  return citeSpot(model, { path: pathOf(model, place), line: place.line, character: place.column });
}

/** As in grep, a colon marks what was asked for, and a dash its context, which has no `maxLength` of its own. */
export function recordText(citation: string, text: string, maxLength?: number): string {
  const shortened = shorten(maskCredentials(text).trimEnd(), maxLength ?? MAX_CONTEXT_LENGTH);
  return `${citation}${maxLength === undefined ? '-' : ':'} ${shortened.replaceAll('\n', '\n  ')}`;
}
