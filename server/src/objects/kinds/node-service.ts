import type { Common } from '../parts/common';
import { integerOf, spanOf, timeOf } from '../values';

/** A systemd unit on a node. Its name is `NODE/UNIT`, or the unit alone where nothing names the node. */
export interface NodeService extends Common<'NodeService'> {
  readonly node?: string;
  /** Without `.service`. */
  readonly unit: string;
  /** `loaded`, `not-found` or `masked` */
  readonly loadState?: string;
  readonly isEnabled?: boolean;
  /** `active`, `inactive`, `failed`, `activating` or `deactivating` */
  readonly activeState?: string;
  /** `running`, `dead`, `exited`, `auto-restart`… */
  readonly subState?: string;
  /** `exit-code`, `signal`, `oom-kill`… */
  readonly result?: string;
  /** Of its main process. */
  readonly exitStatus?: number;
  readonly signal?: string;
  /** Only where the zone is certain: `CST` is three of them. */
  readonly sinceMs?: number;
  /** The node's own clock at that moment, read as if it were UTC. */
  readonly sinceLocalMs?: number;
  readonly sinceAgeMs?: number;
}

/** The mark before it shows the unit's state, and a paste may have garbled it. */
export const UNIT_LINE = /^\s{0,12}(?:\S{1,3} )?([\w@.-]+)\.service(?: - |\s*$)/;
/** As `systemctl status` quotes it: a date in any language, the host and the program. */
export const JOURNAL_LINE = /^\s{0,12}\S+ +\d\d? \d\d:\d\d:\d\d (\S+) [^\s:]+: /;

const ACTIVE =
  /^(\w+)(?: \((?!Result)([\w-]+)\))?(?: \(Result: ([\w-]+)\))?(?: since \S+ ([\d-]{10} [\d:]{8}) (\S+); (.+) ago)?/;
const EXIT = /\(code=(\w+), (?:status=(\d+)|signal=(\w+))/;

export function nodeServiceIn(
  first: string,
  fields: ReadonlyMap<string, string>,
  node: string | undefined,
): NodeService | undefined {
  const [, unit = ''] = UNIT_LINE.exec(first) ?? [];
  const [, activeState, subState, result, since, zone = '', ago] =
    ACTIVE.exec(fields.get('Active') ?? '') ?? [];
  if (!activeState) return undefined;
  const loaded = fields.get('Loaded');
  const [, , exitStatus, signal] = EXIT.exec(fields.get('Main PID') ?? fields.get('Process') ?? '') ?? [];
  return {
    kind: 'NodeService',
    view: 'description',
    namespace: '',
    name: node ? `${node}/${unit}` : unit,
    node,
    unit,
    loadState: loaded?.split(' ')[0],
    isEnabled: loaded ? loaded.split('; ')[1]?.startsWith('enabled') : undefined,
    activeState,
    subState,
    result,
    exitStatus: integerOf(exitStatus),
    signal,
    sinceMs: since ? timeOf(`${since} ${/^[+-]\d\d$/.test(zone) ? `${zone}00` : zone}`) : undefined,
    sinceLocalMs: since ? timeOf(`${since} UTC`) : undefined,
    sinceAgeMs: spanOf(ago),
  };
}
