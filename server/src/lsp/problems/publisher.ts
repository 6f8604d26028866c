import type { Diagnostic } from 'vscode-languageserver';
import { identityOf } from '../uris';

export type DiagnosticsByUri = ReadonlyMap<string, Diagnostic[]>;

/** A log and its bundle may both speak of one file, and the protocol has one list for each. The log's own wins. */
export class Publisher {
  private readonly bySpeaker = new Map<string, DiagnosticsByUri>();

  constructor(private readonly send: (uri: string, diagnostics: Diagnostic[]) => void) {}

  /** Replaces all that was said under this URI. */
  publish(speaker: string, said: DiagnosticsByUri = new Map()): void {
    const id = identityOf(speaker);
    const before = this.bySpeaker.get(id) ?? new Map<string, Diagnostic[]>();
    if (said.size > 0) this.bySpeaker.set(id, said);
    else this.bySpeaker.delete(id);
    const shown = this.shown();
    for (const uri of new Set([...before.keys(), ...said.keys(), speaker]))
      this.send(uri, shown.get(identityOf(uri)) ?? []);
  }

  private shown(): Map<string, Diagnostic[]> {
    const shown = new Map<string, Diagnostic[]>();
    for (const [speaker, said] of this.bySpeaker) {
      for (const [uri, diagnostics] of said) {
        const id = identityOf(uri);
        if (id === speaker || !shown.has(id)) shown.set(id, diagnostics);
      }
    }
    return shown;
  }
}
