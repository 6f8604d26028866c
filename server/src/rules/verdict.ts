import { shapeOf } from '../parse/gist';
import { serviceOf, type WebhookMessage } from '../parse/webhook';
import { detach, excerpt } from '../words/log-text';
import { fatalExit } from './catalogue/fatal-exit';
import type { Rule } from './rule';

export interface Particulars {
  readonly subject?: string;
  /** Tells findings apart where no subject does. */
  readonly shape?: string;
  readonly webhook?: WebhookMessage;
}

/** What a finding keeps of its first record. */
export interface Quotation {
  /** The record's own words, shortened. */
  readonly text: string;
  readonly source: string;
  /** The Service that the record names in a URL. */
  readonly service: string | undefined;
}

const MAX_TEXT_LENGTH = 280;
const MAX_SUBJECT_LENGTH = 253;
const MAX_DETAIL_LENGTH = 160;
const MAX_SOURCE_LENGTH = 120;

/** The rule that explains a record, and what the record is about. It may outlive the record. */
export class Verdict {
  /** Records of one run with the same key are one finding. */
  readonly key: string;
  readonly subject: string | undefined;
  readonly webhook: WebhookMessage | undefined;
  private readonly text: string;
  private readonly source: string;
  private madeQuotation: Quotation | undefined = undefined;

  constructor(
    readonly rule: Rule,
    text: string,
    source: string,
    { subject, shape, webhook }: Particulars = {},
  ) {
    this.subject = subject && excerpt(subject, MAX_SUBJECT_LENGTH);
    const kind = shape ?? this.subject ?? (rule.pattern && rule !== fatalExit ? '' : shapeOf(text));
    this.key = kind === '' ? rule.id : detach(`${rule.id} ${kind}`);
    this.webhook = webhook && shortened(webhook);
    this.text = detach(text);
    this.source = detach(source);
  }

  /** Made on demand, since most records only add to a count. */
  get quotation(): Quotation {
    if (this.madeQuotation) return this.madeQuotation;
    const service = serviceOf(this.text);
    return (this.madeQuotation = Object.freeze({
      text: excerpt(this.text, MAX_TEXT_LENGTH),
      source: excerpt(this.source, MAX_SOURCE_LENGTH),
      service: service && detach(service),
    }));
  }
}

function shortened({ outcome, name, cause, detail, service }: WebhookMessage): WebhookMessage {
  return {
    outcome,
    name: excerpt(name, MAX_SUBJECT_LENGTH),
    cause,
    detail: excerpt(detail, MAX_DETAIL_LENGTH),
    service: service && detach(service),
  };
}
