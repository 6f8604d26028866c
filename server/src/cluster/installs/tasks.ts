// The tasks of a CI job that install something.
import { isInstallTitle, isWaitTitle } from '../../objects/job/titles';
import { titleOfTask, type Task } from '../../objects/kinds/task';
import type { Place } from '../../store/table';
import type { Known } from '../inventory/inventory';
import type { Interval } from './timed-phase';

export interface InstallTask extends Interval {
  readonly name: string;
  readonly role: string | undefined;
  /** It installs a chart. Any other task may apply something different each time that its role runs. */
  readonly isChart: boolean;
  readonly place: Place;
  /** Otherwise it may have installed a package or a file, and counts only if the cluster shows its work. */
  readonly isCertain: boolean;
  readonly hasFailed: boolean;
  readonly isOpen: boolean;
}

const MAY_INSTALL = /^(?:deploy|install|apply)\b/i;
const FILLER =
  /^(?:deploy|install|upgrade|apply|helm|charts?|release|the|a|an|and|or|for|of|with|using|via)$/;

/** A role's later waits are part of its install, since Helm is seldom told to wait. */
export function findInstallTasks(rows: readonly Known<Task>[]): InstallTask[] {
  const installs: InstallTask[] = [];
  for (const { object: task, place } of rows) {
    const title = titleOfTask(task);
    // A failure's record stands at its end, and any other task's at its start.
    const shiftMs = place.timeMs - (task.failure ? task.endMs : task.startMs);
    const [startMs, endMs] = [task.startMs + shiftMs, task.endMs + shiftMs];
    // Several hosts may fail one task.
    if (!(endMs >= startMs) || (task.failure && installs.at(-1)?.hasFailed)) continue;
    const hasFailed = task.failure !== undefined;
    const ending = { endMs, hasFailed, isOpen: hasFailed || task.result === 'running' };
    const gaveUp = task.failure?.origin === 'wait';
    // Other roles' tasks may stand between the two, but no other install.
    const index = isWaitTitle(title)
      ? installs.findLastIndex(({ role, isCertain }) => isCertain || role === task.role)
      : -1;
    const awaited = task.role === undefined ? undefined : installs[index];
    if (awaited && awaited.role === task.role) installs[index] = { ...awaited, ...ending };
    else if (isInstallTitle(title) || MAY_INSTALL.test(title) || (gaveUp && isWaitTitle(title))) {
      const [name, isChart] = [nameOf(task, title), isInstallTitle(title)];
      installs.push({
        name,
        role: task.role,
        isChart,
        place,
        startMs,
        isCertain: isChart || gaveUp,
        ...ending,
      });
    }
  }
  return installs;
}

/** A title that names its chart outranks the role, which may install many. */
function nameOf({ role }: Task, title: string): string {
  const words = title.toLowerCase().match(/[a-z\d][\w.-]*/g) ?? [];
  const rest = words.filter((word) => !FILLER.test(word));
  const name =
    (isInstallTitle(title) && rest.length === 1 ? rest[0] : role) ?? (rest.join('-') || words.join('-'));
  return name.replaceAll('_', '-');
}
