import type { Common } from '../parts/common';
import { integerOf, objectOf, textOf, timeOf } from '../values';
import type { KindReader } from './kind';

export interface InvolvedObject {
  /** '' where a description does not tell its kind. */
  readonly kind: string;
  readonly namespace?: string;
  /** '' in rows that were pasted without their description. */
  readonly name: string;
  readonly uid?: string;
  readonly fieldPath?: string;
  readonly container?: string;
}

/** Only a document gives its name: elsewhere that is ''. */
export interface Event extends Common<'Event'> {
  readonly about: InvolvedObject;
  /** `Normal` or `Warning` */
  readonly type: string;
  readonly reason: string;
  readonly message: string;
  /** The component that reported it, and its node. */
  readonly source?: string;
  readonly host?: string;
  readonly count?: number;
  readonly firstMs?: number;
  readonly lastMs?: number;
  readonly firstAgeMs?: number;
  readonly lastAgeMs?: number;
}

export const event: KindReader<Event> = {
  kind: 'Event',
  groups: ['', 'events.k8s.io'],
  shortNames: ['ev'],
  document({ root }) {
    const about = objectOf(root.involvedObject ?? root.regarding);
    const [series, source] = [objectOf(root.series), objectOf(root.source ?? root.deprecatedSource)];
    const firstMs = timeOf(root.firstTimestamp, root.deprecatedFirstTimestamp, root.eventTime);
    const lastMs =
      timeOf(series.lastObservedTime, root.lastTimestamp, root.deprecatedLastTimestamp, root.eventTime) ??
      firstMs ??
      timeOf(objectOf(root.metadata).creationTimestamp);
    return {
      about: {
        kind: textOf(about.kind) ?? '',
        namespace: textOf(about.namespace) ?? '',
        name: textOf(about.name) ?? '',
        uid: textOf(about.uid),
        ...partOf(textOf(about.fieldPath)),
      },
      type: textOf(root.type) ?? '',
      reason: textOf(root.reason) ?? '',
      message: textOf(root.message ?? root.note) ?? '',
      source: textOf(source.component) ?? textOf(root.reportingComponent ?? root.reportingController),
      host: textOf(source.host),
      count: integerOf(series.count) || integerOf(root.count ?? root.deprecatedCount) || undefined,
      firstMs: firstMs ?? lastMs,
      lastMs,
    };
  },
};

/** `spec.containers{web}` */
export function partOf(fieldPath: string | undefined): Pick<InvolvedObject, 'fieldPath' | 'container'> {
  return { fieldPath, container: /^spec\.\w+\{(.+)\}$/.exec(fieldPath ?? '')?.[1] };
}
