// A closer look at one finding or one object. Every list in it has a limit.
import type { Edge, Entity } from '../../cluster/entity';
import { isProblem, type Finding } from '../../diagnosis/finding';
import { fullNameOf } from '../../facts/subject';
import type { Bundle } from '../../model/bundle';
import { causeOf, type LogModel } from '../../model/log-model';
import { masked, type Mask } from '../../model/masking';
import type { Watch } from '../../model/workers';
import type { Related } from '../../rules/check';
import { command } from '../../rules/command';
import { stepWithoutCluster } from '../../rules/without-cluster';
import { capitalise, countOf, formatCount, joinParts, listOf } from '../../text/phrases';
import { described } from '../budgets';
import { entityNamed, qualifiedNameOf } from '../entity-names';
import { findingNamed, idOf, keysOf, namesFinding } from '../finding-names';
import { entitiesIn, findingsAbout, isSuffering } from '../objects/list-objects';
import type { SelectOptions } from '../query/select-records';
import { describeWhen, nextStepOf } from '../short-answer/findings';
import { readExcerpts } from './excerpts';
import type { Page, Part } from './page';
import { eventsPart, statePart } from './state';

export interface ShowOptions extends Watch {
  readonly mask: Mask;
  /** How many records to give before and after each cited one. */
  readonly context?: number | undefined;
  /** What to type before the flags of `filter`. */
  readonly filterCommand?: string;
}

export const DEFAULT_CONTEXT = 2;
const MAX_CITED = 5;
const MAX_FINDINGS = 8;
const MAX_RELATED = 6;
const HEALTHS = {
  well: 'is well',
  unwell: 'is unwell',
  gone: 'no longer exists, or never did',
  unknown: 'has no status in the input',
};

/** `what` is a finding's id or key, or an entity's name. Anything else is a `UserError` that names the nearest. */
export async function show(bundle: Bundle, what: string, options: ShowOptions): Promise<Page> {
  const { model } = bundle;
  const { mask, context = DEFAULT_CONTEXT, filterCommand = 'filter', ...watch } = options;
  const reading = { context, ...watch };
  const page = namesFinding(model, what)
    ? await findingPage(bundle, findingNamed(model, what), reading, filterCommand)
    : await entityPage(bundle, entityNamed(model, what), reading, filterCommand);
  return masked(page, mask);
}

async function findingPage(
  bundle: Bundle,
  finding: Finding,
  reading: SelectOptions,
  filter: string,
): Promise<Page> {
  const { model } = bundle;
  const { rule, severity, change, place, records } = finding;
  const { title, message, related } = described(model, finding);
  const [id, cause, entities] = [idOf(model, finding), causeOf(model, finding), entitiesIn(model, finding)];
  const cited = [{ place, note: '' }, ...related].slice(0, MAX_CITED);
  const all = records > 1 && {
    text: `All ${formatCount(records)} of its records:`,
    command: `${filter} --finding ${id}`,
  };
  return {
    title: `${id} ${joinParts([change, severity])}: ${title}`,
    subtitle: capitalise(
      joinParts(
        [describeWhen(model, finding), `rule ${rule.id}`, `key ${keysOf(model).get(finding.id)}`],
        ', ',
      ),
    ),
    parts: [
      { heading: 'What it means', paragraphs: [rule.meaning] },
      { heading: 'Why we think so', paragraphs: [message] },
      findingsPart(model, 'It follows from', cause ? [cause] : []),
      findingsPart(
        model,
        'What follows from it',
        model.findings.filter(({ causedBy }) => causedBy === finding.id),
      ),
      { heading: 'Records', excerpts: await readExcerpts(bundle, cited, reading), steps: all ? [all] : [] },
      statePart(model, entities),
      eventsPart(model, entities),
      ...whatToDo(model, finding),
    ],
  };
}

async function entityPage(
  bundle: Bundle,
  entity: Entity,
  reading: SelectOptions,
  filter: string,
): Promise<Page> {
  const { model } = bundle;
  const { cluster } = model;
  const family = [...new Set([cluster.podOf(entity), entity, ...cluster.podsOf(entity)])];
  const about = new Set([...family, ...cluster.partsOf(entity)].flatMap((one) => findingsAbout(model, one)));
  const findings = model.findings.filter((finding) => about.has(finding));
  const first = findings.find(isProblem);
  const known = cluster.objectOf(cluster.podOf(entity));
  const cited: Related[] = [
    ...(known ? [{ place: known.place, note: '' }] : []),
    ...findings.filter(isProblem).map((finding) => ({ place: finding.place, note: idOf(model, finding) })),
    ...cluster
      .outputsOf(entity)
      .map(({ lastLine }) => ({ place: cluster.placeAt(lastLine.ordinal), note: 'Its last output' }))
      .slice(-1),
  ];
  const storyFlag = command`--about ${qualifiedNameOf(entity)}`;
  const health = cluster.healthOf(entity);
  const isFailing = health !== 'unwell' && findings.some(isSuffering);
  return {
    title: `${entity.kind} ${fullNameOf(entity)} ${isFailing ? 'has a problem that goes on' : HEALTHS[health]}.`,
    subtitle: known ? '' : 'The input has no object for it: only records name it.',
    parts: [
      findingsPart(model, 'Findings', findings),
      statePart(model, family),
      { heading: 'Relations', paragraphs: relationsOf(model, entity) },
      eventsPart(model, [...family, ...cluster.partsOf(entity)]),
      {
        heading: 'Records',
        excerpts: await readExcerpts(bundle, cited.slice(0, MAX_CITED), reading),
        steps: storyFlag ? [{ text: 'Its story, from every log:', command: `${filter} ${storyFlag}` }] : [],
      },
      ...(first ? whatToDo(model, first) : []),
    ],
  };
}

/** An effect is mended at its cause. */
function whatToDo(model: LogModel, finding: Finding): Part[] {
  const cause = causeOf(model, finding);
  if (cause) return whatToDo(model, cause);
  const heading = `What to do about ${idOf(model, finding)}`;
  if (!isProblem(finding)) return [{ heading, paragraphs: ['Nothing: no harm is seen to come of it.'] }];
  return [
    { heading, steps: [nextStepOf(model, finding)] },
    { heading: 'If the cluster is gone', paragraphs: [stepWithoutCluster(finding.rule)] },
  ];
}

function findingsPart(model: LogModel, heading: string, findings: readonly Finding[]): Part {
  const lines = findings
    .slice(0, MAX_FINDINGS)
    .map(
      (one) =>
        `${idOf(model, one)} ${one.severity}${one.ongoing === false ? ' (ended)' : ''}: ${described(model, one).title}`,
    );
  const more = findings.length - lines.length;
  const places = findings.slice(0, MAX_FINDINGS).map(({ place }) => place);
  return {
    heading,
    places,
    paragraphs: [...lines, ...(more > 0 ? [`And ${countOf(more, 'more finding')}.`] : [])],
  };
}

/** Only what objects state, by the names that `show` takes. */
function relationsOf({ cluster }: LogModel, entity: Entity): string[] {
  const stated = (edges: readonly Edge[]): Edge[] =>
    edges.filter(({ basis, relation }) => basis === 'stated' && relation !== 'consists of');
  const owner = cluster.ownerOf(entity);
  const lists: [string, Entity[]][] = [
    ['Owned by', owner ? [owner] : []],
    [
      'Depends on',
      stated(
        [entity, ...(entity.kind === 'Pod' ? cluster.partsOf(entity) : [])].flatMap((one) =>
          cluster.edgesFrom(one),
        ),
      ).map(({ to }) => to),
    ],
    ['Needed by', stated(cluster.edgesTo(entity)).map(({ from }) => from)],
  ];
  return lists.flatMap(([label, entities]) =>
    entities.length > 0
      ? `${label} ${listOf([...new Set(entities)].map(qualifiedNameOf), MAX_RELATED)}.`
      : [],
  );
}
