import { sort } from 'd3-array';
import * as v from 'valibot';
import { listObjects } from '../../features/objects/list-objects';
import { describeNoObjects } from '../../features/objects/object-tables';
import { maskFor } from '../../model/masking';
import { countOf, formatCount } from '../../text/phrases';
import { ONE_RUN, optional, TEXT } from '../arguments';
import { objectText } from '../object-text';
import { BUDGET, lossesOf, pageOf } from '../page';
import { defineTool } from '../tool';

export const objects = defineTool({
  name: 'objects',
  title: 'List objects',
  description:
    "The cluster's objects as they were when the logs were collected, with kubectl's columns and the ids of their findings. The unwell come first.",
  budget: BUDGET,
  takes: {
    ...ONE_RUN,
    unwell: optional(v.boolean(), 'If true, only those that are not ready, or have an error that goes on.'),
    kind: optional(TEXT, 'Only this kind, by any name that kubectl takes: "pods", "deploy", "events".'),
    namespace: optional(TEXT, 'Only the namespace of this name.'),
  },
  async answer({ paths, baseline, config, offset, ...query }, reader, watch) {
    const { model } = await reader.run({ paths, baseline, config }, watch);
    const list = listObjects(model, query, maskFor(model));
    const unwell = list.objects.filter(({ health }) => health === 'unwell').length;
    return pageOf({
      heading: [
        describeNoObjects(list, query) ?? `${countOf(list.total, 'object')}, ${formatCount(unwell)} unwell.`,
        ...lossesOf(model),
      ],
      items: sort(list.objects, ({ health }) => health !== 'unwell').map(objectText),
      offset,
      next:
        list.objects.length > 0
          ? 'For the state, Events and last output of one, call show with its KIND/NAMESPACE/NAME as "what".'
          : 'To see who complains, call stats with "by": ["component", "template"] and "level": "warning".',
    });
  },
});
