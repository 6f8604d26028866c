import type { MessageFromPage, Statistics } from '../../../server/src/protocol';
import type { Question } from './statistics-choices';

export interface Reply extends Question {
  readonly answer: Statistics | string;
}

const DEBOUNCE_MS = 250;

/** Each answer costs a pass over the log, so this asks as seldom as it can. */
export class StatisticsFeed {
  /** It may be to an earlier question, while `isWaiting`. */
  reply: Reply | undefined;
  isWaiting = false;
  private question: Question | undefined;
  // The extension outlives a page, and may still be answering the one before.
  private id = Date.now();
  private isLogNewer = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (message: MessageFromPage) => void) {}

  /** Undefined while the table is closed. */
  want(question: Question | undefined): void {
    if (JSON.stringify(question) === JSON.stringify(this.question)) return;
    this.question = question;
    this.ask();
  }

  /** A question is not asked anew before its answer, or a growing log would never get one. */
  logChanged(): void {
    if (this.isWaiting) this.isLogNewer = true;
    else this.ask();
  }

  receive(id: number, answer: Statistics | string): void {
    if (id !== this.id || !this.question) return;
    this.reply = { ...this.question, answer };
    this.isWaiting = false;
    if (this.isLogNewer) this.ask();
  }

  private ask(): void {
    const { question } = this;
    const id = (this.id += 1);
    clearTimeout(this.timer);
    this.isLogNewer = false;
    this.isWaiting = question !== undefined;
    if (question) this.timer = setTimeout(() => this.send({ type: 'count', id, ...question }), DEBOUNCE_MS);
  }
}
