import * as v from 'valibot';
import { namesFinding } from '../../features/finding-names';
import type { Excerpt, Part } from '../../features/show/page';
import { show as showOne } from '../../features/show/show';
import { progressOver } from '../../features/statistics/read-statistics';
import type { LogModel } from '../../model/log-model';
import { maskFor } from '../../model/masking';
import { joinParts } from '../../text/phrases';
import { excerpt, oneLine } from '../../text/safe-text';
import { CONTEXT, ONE_RUN, TEXT } from '../arguments';
import { citePlace, recordText } from '../citing';
import { objectText } from '../object-text';
import { BUDGET, lossesOf, pageOf } from '../page';
import { defineTool } from '../tool';

const MAX_PARAGRAPH_LENGTH = 800;
const MAX_CITED_LENGTH = 1500;

export const show = defineTool({
  name: 'show',
  title: 'Show the evidence',
  description:
    'The evidence for one finding of report: what it means, its records with those around them, the state and Events of what it is about, and what to do. For an object: its findings, state, relations, Events and last output.',
  budget: BUDGET,
  takes: {
    ...ONE_RUN,
    what: v.pipe(
      TEXT,
      v.description(
        `A finding's id such as "F1" or its key, or an object as KIND/NAMESPACE/NAME or KIND/NAME.`,
      ),
    ),
    context: CONTEXT,
  },
  async answer({ what, context, offset, ...input }, reader, watch) {
    const run = await reader.run(input, watch);
    const { model, files } = run;
    const { title, subtitle, parts } = await showOne(run, what, {
      mask: maskFor(model),
      context,
      signal: watch.signal,
      onBytes: progressOver(files, watch.onProgress),
    });
    return pageOf({
      heading: [oneLine(title), oneLine(subtitle), ...lossesOf(model)],
      items: parts.flatMap((part) => itemsOf(model, part)),
      offset,
      next: namesFinding(model, what)
        ? 'For all of its records, call filter with its id as "finding". For more around them, raise "context".'
        : 'For its story from every log, call filter with its name as "about", and with "newestFirst": true for the end.',
    });
  },
});

/** The heading stays with the first item. A step among the records is a command line, which `next` stands in for. */
function itemsOf(model: LogModel, part: Part): string[] {
  const { heading, rows = [], paragraphs = [], places = [], excerpts, steps = [] } = part;
  const citations = places.map((place) => `(${citePlace(model, place)})`);
  const [first, ...rest] = [
    ...rows.map(objectText),
    ...paragraphs.map((text, index) => joinParts([excerpt(text, MAX_PARAGRAPH_LENGTH), citations[index]])),
    ...(excerpts?.flatMap(excerptItems) ??
      steps.map(({ text, command }) => joinParts([oneLine(text), command && `$ ${oneLine(command)}`], '\n'))),
  ];
  return first === undefined ? [] : [`\n## ${oneLine(heading)}\n${first}`, ...rest];
}

function excerptItems({ heading, path, records }: Excerpt): string[] {
  return [
    ...(heading === path ? [] : [excerpt(heading, MAX_PARAGRAPH_LENGTH)]),
    ...records.map(({ line, text, isCited }, index) =>
      recordText(
        isCited || index === 0 ? `${oneLine(path)}:${line}` : `${line}`,
        text,
        isCited ? MAX_CITED_LENGTH : undefined,
      ),
    ),
  ];
}
