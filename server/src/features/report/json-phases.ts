// The phases of the JSON report.
import { formatDateTime } from '../../analysis/calendar';
import type { Evidence } from '../../analysis/phases/evidence';
import type { TimedPhase } from '../../cluster/installs/timed-phase';
import type { LogModel } from '../../model/log-model';
import { stallsIn } from '../../model/timed-phases';
import { listedPhases } from '../budgets';
import { placeInJson } from './json-findings';

export function phasesInJson(model: LogModel): object[] {
  return listedPhases(model).map((phase) => {
    const { phases, lengths } = phase;
    const [logged] = phases;
    const durationMs = Math.round(phase.durationMs);
    const evidenceMs = Math.min(durationMs, Math.round(logged?.evidenceMs ?? 0));
    const inLog = logged && {
      durationMs: logged.durationMs,
      isOpen: logged.isOpen || logged.during !== undefined,
    };
    return {
      kind: phase.kind,
      name: phase.name,
      ...placeInJson(model, phase.place),
      start: formatDateTime(model.calendar, phase.startMs),
      durationMs,
      basis: phase.basis,
      parts: partsInJson(phase),
      stalledMs: Math.round(stallsIn(model, phase).durationMs),
      evidenceMs,
      waitMs: durationMs - evidenceMs,
      silentMs: Math.min(durationMs, Math.round(logged?.silentMs ?? 0)),
      open: phase.isOpen,
      failed: phase.hasFailed,
      overlapsNext: logged?.overlapsNext ?? false,
      nameInLog: logged?.name ?? null,
      lengthsMs: Object.fromEntries(
        Object.entries({ ...lengths, log: inLog }).flatMap(([basis, length]) =>
          length ? [[basis, length.isOpen ? null : Math.round(length.durationMs)]] : [],
        ),
      ),
      services: namesOf(phases.flatMap(({ services }) => services)),
      apiGroups: namesOf(phases.flatMap(({ groups }) => groups)),
      helmReleases: namesOf(phases.flatMap(({ releases }) => releases)),
    };
  });
}

/** Their ends are rounded rather than their lengths, so that they add up. */
function partsInJson({ parts, startMs: originMs }: TimedPhase): object[] {
  return parts.map(({ kind, about, startMs, endMs }) => ({
    kind,
    durationMs: Math.round(endMs - originMs) - Math.round(startMs - originMs),
    about: about ?? null,
  }));
}

function namesOf(evidence: readonly Evidence[]): string[] {
  return [...new Set(evidence.map(({ name }) => name))];
}
