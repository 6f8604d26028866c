// What one log or bundle is judged by. It is plain data.
import type { ConfigError } from '../../config/config';
import { judged, type JudgedModel } from '../../model/judged';
import type { LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import type { Setup } from '../../model/setup';
import type { Templates } from '../../compare/templates';
import type { Overview, Settings } from '../../protocol';
import { messageOf } from '../../user-error';

export type Mistake = Pick<ConfigError, 'path' | 'line' | 'message'>;

/** The command line stops at a mistake or at a good run that it cannot read. An editor goes on without, and says so. */
export interface LogSetup {
  readonly setup: Setup;
  readonly rules: Settings['rules'];
  readonly mistake: Mistake | undefined;
  readonly goodRuns: Overview['goodRuns'];
}

const judgements = memoise((model: LogModel) =>
  memoise(({ setup, rules }: LogSetup) =>
    memoise((key: Templates | LogModel) => judged(model, 'counts' in key ? key : undefined, setup, rules)),
  ),
);

/** The same object for the same inputs, so that features can memoise on it. */
export function judge(model: LogModel, templates: Templates | undefined, setup: LogSetup): JudgedModel {
  return judgements(model)(setup)(templates ?? model);
}

export function withoutGoodRuns(given: LogSetup, error: unknown): LogSetup {
  return {
    ...given,
    setup: { ...given.setup, goodRuns: [], leftOut: [] },
    goodRuns: { names: given.goodRuns?.names ?? [], failure: messageOf(error) },
  };
}

export function describeMistake({ path, line, message }: Mistake): string {
  return message.replace(`${path}:${line}: `, '');
}
