// What the page needs of the place where it is shown: an editor's panel, or a file in a browser.
import type { MessageFromPage } from '../../server/src/protocol';
import type { TableChoices } from './statistics/statistics-choices';
import type { Revealable, Stretch } from './timeline/stretch';

/** All that is left of the page after a reload. */
export interface Choices {
  readonly zoom?: Stretch | undefined;
  readonly statistics?: TableChoices;
}

export interface Host {
  readonly reveal: (item: Revealable) => void;
  /** Says what a click does. */
  readonly hint: string;
  readonly editor?: Editor;
}

export interface Editor {
  readonly send: (message: MessageFromPage) => void;
  readonly saved: Choices;
  readonly save: (choices: Choices) => void;
}
