import type { JudgedModel } from '../../model/judged';
import type { Settings } from '../../protocol';
import type { BundleLog } from '../bundles/bundle-log';
import type { SingleLog } from '../logs/tracked-log';
import type { LogSetup } from '../setup/log-setup';

export type AnyLog = SingleLog | BundleLog;

/** The logs of one thread. */
export interface Library {
  logAt(uri: string): AnyLog;
  setupOf(uri: string): Promise<LogSetup>;
  /** As every feature sees it, once everything that has arrived is read. */
  modelOf(uri: string): Promise<JudgedModel>;
  diagnosedIn(uri: string): Settings['diagnostics']['mode'];
}
