import { commands, ConfigurationTarget, env, Uri, window, workspace, type Disposable } from 'vscode';
import {
  ClientCommand,
  SETTINGS_SECTION,
  type Query,
  type Requests,
  type RuleSetting,
} from '../../server/src/protocol';
import type { CurrentLog } from './current-log';
import type { DiskLogs } from './disk-logs';
import { pickFilter } from './filter-picker';
import type { Follow } from './follow';
import type { LogNode, TreeTarget } from './log-tree';
import { sayBriefly, showFailure } from './messages';
import type { OverviewPanels } from './overview-panels';
import type { Server } from './server';
import { jumpTo } from './tabs';
import type { Views } from './views';

export interface Parts {
  readonly extensionUri: Uri;
  readonly server: Server;
  readonly diskLogs: DiskLogs;
  readonly current: CurrentLog;
  readonly views: Views;
  readonly panels: OverviewPanels;
  readonly follow: Follow;
}

type Step = Omit<Requests['kubeKlog/neighbour']['params'], 'uri' | 'position'>;

const SAMPLE_PATH = 'samples/kube-apiserver.log';
const ALL_LEVELS = 100;

export function registerCommands(parts: Parts): Disposable[] {
  const { extensionUri, server, diskLogs, current, views, panels, follow } = parts;
  /** Editor buttons pass their file; the tree's buttons pass nothing, or its selected node. */
  const logFor = (given: unknown): Uri => {
    const log = given instanceof Uri ? given : current.uri;
    if (!log)
      throw new Error('Open a klog log first. If this file is one, set its language to "Kubernetes klog".');
    return log;
  };

  const handlers: Record<string, (...values: never[]) => unknown> = {
    'kubeKlog.showOverview': (given: unknown) => panels.show(logFor(given)),
    'kubeKlog.openPlainView': (given: unknown) => views.open(logFor(given), {}, 'plain'),
    'kubeKlog.filter': (given: unknown) => filter(parts, logFor(given)),
    'kubeKlog.copyReport': async (given: unknown) =>
      copy(await server.request('kubeKlog/markdownReport', logFor(given), {}), 'The report'),
    'kubeKlog.toggleFollow': (given: unknown) => follow.toggle(logFor(given)),
    'kubeKlog.stopFollowing': (given: unknown) => follow.toggle(logFor(given)),
    'kubeKlog.foldAllTraces': () => foldTraces(server, 'editor.fold', 1),
    'kubeKlog.unfoldAllTraces': () => foldTraces(server, 'editor.unfold', ALL_LEVELS),
    'kubeKlog.nextSlowTrace': () => step(server, { target: 'trace', direction: 'next' }),
    'kubeKlog.previousSlowTrace': () => step(server, { target: 'trace', direction: 'previous' }),
    'kubeKlog.nextPhase': () => step(server, { target: 'phase', direction: 'next' }),
    'kubeKlog.previousPhase': () => step(server, { target: 'phase', direction: 'previous' }),
    'kubeKlog.openSample': () =>
      commands.executeCommand('vscode.open', Uri.joinPath(extensionUri, SAMPLE_PATH)),
    'kubeKlog.openFromDisk': (given: unknown) => openFromDisk(parts, given),
    'kubeKlog.closeFromDisk': () => chooseFile(parts, undefined),
    'kubeKlog.openItemView': ({ target }: LogNode) =>
      target?.query && views.open(target.log, target.query, target.item.label),
    'kubeKlog.revealItem': ({ log, item, query }: TreeTarget) =>
      query && !diskLogs.canShow(log)
        ? views.open(log, query, item.label)
        : views.reveal(log, item, item.startMs),
    [ClientCommand.openView]: (log: string, query: Query, label: string) =>
      views.open(Uri.parse(log), query, label),
    [ClientCommand.copyText]: (text: string) => copy(text, 'The command'),
    [ClientCommand.setRuleSeverity]: setRuleSeverity,
  };
  return Object.entries(handlers).map(([id, handler]) =>
    commands.registerCommand(id, async (...values: never[]) => {
      try {
        await handler(...values);
      } catch (error) {
        showFailure(error);
      }
    }),
  );
}

async function filter({ server, views }: Parts, log: Uri): Promise<void> {
  const answer = await pickFilter(server, log);
  if (answer) await views.open(log, answer.query, answer.label);
}

async function copy(text: string, what: string): Promise<void> {
  await env.clipboard.writeText(text);
  sayBriefly(`${what} is on the clipboard.`);
}

async function foldTraces(server: Server, command: string, levels: number): Promise<void> {
  const uri = window.activeTextEditor?.document.uri;
  const selectionLines = uri ? await server.request('kubeKlog/traceLines', uri, {}) : [];
  if (selectionLines.length === 0)
    return sayBriefly('No trace here spans several lines. The plain view restores lost lines.');
  await commands.executeCommand(command, { selectionLines, levels, direction: 'down' });
}

async function step(server: Server, { target, direction }: Step): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const { line, character } = editor.selection.active;
  const spot = await server.request('kubeKlog/neighbour', editor.document.uri, {
    position: { line, character },
    target,
    direction,
  });
  if (spot) await jumpTo(editor.document.uri, spot);
  else sayBriefly(`There is no ${direction} ${target}.`);
}

async function openFromDisk(parts: Parts, given: unknown): Promise<void> {
  const [uri] =
    given instanceof Uri
      ? [given]
      : ((await window.showOpenDialog({ title: 'Open a large or compressed log' })) ?? []);
  if (uri) await chooseFile(parts, uri);
}

async function chooseFile({ diskLogs, panels }: Parts, uri: Uri | undefined): Promise<void> {
  if (diskLogs.chosen) panels.close(diskLogs.chosen);
  await diskLogs.choose(uri);
  if (uri) panels.show(uri);
}

async function setRuleSeverity(rule: string, severity: RuleSetting): Promise<void> {
  const settings = workspace.getConfiguration(SETTINGS_SECTION);
  const { globalValue, workspaceValue } = settings.inspect<Record<string, RuleSetting>>('rules') ?? {};
  // A workspace's own entry would hide one in the user's settings.
  if (workspaceValue && rule in workspaceValue)
    await settings.update('rules', { ...workspaceValue, [rule]: severity }, ConfigurationTarget.Workspace);
  else await settings.update('rules', { ...globalValue, [rule]: severity }, ConfigurationTarget.Global);
}
