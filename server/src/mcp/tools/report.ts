import { sum } from 'd3-array';
import * as v from 'valibot';
import { slowestTraces } from '../../features/budgets';
import { leadingOf, rankedInstalls } from '../../features/phase-words';
import { DEFAULT_ROOM, shortAnswer } from '../../features/short-answer/short-answer';
import type { JudgedModel } from '../../model/judged';
import { stallsOf } from '../../model/log-model';
import type { AnswerFinding, NextStep, ShortAnswer } from '../../protocol';
import { countOf, joinParts } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import { ONE_RUN, optional } from '../arguments';
import { citePlace, citeSpot } from '../citing';
import { pageOf, REPORT_BUDGET, roomIn, type Page } from '../page';
import { defineTool } from '../tool';

/** A cause and its nearest effects are worth more than the closing sentences, which can go to a second page. */
const MIN_ROOM = 4;
const MAX_DEPTH = 8;

export const report = defineTool({
  name: 'report',
  title: 'What broke it?',
  description:
    'Start here. Reads the saved logs of a Kubernetes cluster or deployment (klog, kubectl output, cluster-info dump, kind or minikube logs, a CI archive), and gives the verdict, the cause with its effects, a next step, and where the time went. Each finding has an id, a file and a line.',
  budget: REPORT_BUDGET,
  takes: { ...ONE_RUN, all: optional(v.boolean(), 'If true, every finding is listed, page by page.') },
  async answer({ all, offset, ...input }, reader, watch) {
    const { model } = await reader.run(input, watch);
    return pageOf({ ...(all ? layOut(model, Infinity) : fitted(model)), offset });
  },
});

function fitted(model: JudgedModel, room = DEFAULT_ROOM): Page {
  const page = layOut(model, room);
  const length = sum([...page.heading, ...page.items], (text) => text.length + 1);
  return length <= roomIn(REPORT_BUDGET, page.next) || room <= MIN_ROOM ? page : fitted(model, room - 1);
}

function layOut(model: JudgedModel, room: number): Page {
  const answer = shortAnswer(model, { room });
  const { headline, damage, chain, others, comparison, newMessages, time, read, notes, leftOut } = answer;
  return {
    heading: [headline, ...damage].map(oneLine),
    items: [
      ...[...chain, ...others].map((finding) =>
        findingText(model, finding, finding === chain[0] ? answer.next : finding.detail?.next),
      ),
      ...[
        ...(leftOut ? [`Left out: ${leftOut}.`] : []),
        ...comparison,
        ...newMessages.map(
          ({ text, count, citation }) =>
            `New, ${countOf(count, 'time')}: ${text} (${citeSpot(model, citation)})`,
        ),
        ...time,
        ...(time.length > 0 ? timeCitations(model) : []),
        ...read,
        ...notes,
      ].map(oneLine),
    ],
    next: nextCalls(answer, room === Infinity),
  };
}

function findingText(model: JudgedModel, finding: AnswerFinding, next: NextStep | undefined): string {
  const { id, severity, change, depth, title, more, reason, insight, when, citation } = finding;
  const indent = '  '.repeat(Math.min(depth, MAX_DEPTH));
  const lines = [
    joinParts([
      depth > 0 && '└',
      id,
      joinParts([change, severity], ', ') + ':',
      title,
      more && `(and ${more})`,
    ]),
    depth === 0 && reason && `"${reason}"`,
    depth === 0 && insight,
    joinParts([citeSpot(model, citation), when], ', '),
    next && `Next: ${next.text}`,
    next?.command && `$ ${next.command}`,
  ];
  return (
    indent +
    joinParts(
      lines.map((line) => line && oneLine(line)),
      `\n${indent}  `,
    )
  );
}

function timeCitations(model: JudgedModel): string[] {
  const [[stall], [trace]] = [stallsOf(model), slowestTraces(model)];
  const citations = [
    ...leadingOf(rankedInstalls(model)).map(({ name, place }) => `${name} at ${citePlace(model, place)}`),
    stall && `the first stall at ${citePlace(model, stall.first.place)}`,
    trace && `the slowest trace at ${citePlace(model, trace.place)}`,
  ];
  return [`See ${joinParts(citations, ', ')}.`];
}

function nextCalls({ chain, others, leftOut }: ShortAnswer, isWhole: boolean): string {
  const [first] = [...chain, ...others];
  return joinParts([
    first && `For the evidence, call show with "what": "${first.id}".`,
    chain.length > 1 && 'A finding marked └ follows from the one that it is indented under.',
    leftOut && !isWhole && 'For every finding, call report with "all": true.',
    'To look further, call objects with "unwell": true, or stats with "by": ["template"] for each kind of message once.',
  ]);
}
