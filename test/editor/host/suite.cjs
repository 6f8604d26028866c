// Runs inside VS Code's extension host, and sees what the editor gets from the extension.
const assert = require('node:assert/strict');
const { appendFileSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const {
  ConfigurationTarget,
  DiagnosticSeverity,
  env,
  languages,
  Position,
  Range,
  Selection,
  Uri,
  window,
  workspace,
} = require('vscode');
const {
  diagnosed,
  hoverText,
  openLog,
  pathOf,
  run,
  runTests,
  show,
  test,
  until,
  withSetting,
} = require('./host.cjs');

const TICK = 'I0314 09:00:02.000000       1 a.go:1] tick\n';
const LATE_ERROR = 'E1231 23:00:00.000000       1 late.go:1] appended later\n';

const hasLateError = (diagnostics) => diagnostics.some(({ message }) => message.includes('appended later'));
const isLineVisible = (line) =>
  window.activeTextEditor.visibleRanges.some(({ start, end }) => start.line <= line && line <= end.line);

test('logs are recognised by content and by name, and other text is left alone', async () => {
  const notes = await show('notes.txt');
  const installation = await show('kubelet-install.log');
  for (const name of ['deploy.txt', 'deploy.log.1'])
    assert.equal((await openLog(name)).languageId, 'kube-klog');
  assert.equal((await show('kube-apiserver-cp-1.log')).languageId, 'kube-klog');
  assert.deepEqual([notes.languageId, installation.languageId], ['plaintext', 'log']);
});

test('an association for every .log file hides no log, open or not', async () => {
  const files = workspace.getConfiguration('files');
  await files.update('associations', { '*.log': 'log' }, ConfigurationTarget.Global);
  for (const name of ['associated.log', 'deploy.txt'])
    assert.equal((await openLog(name)).languageId, 'kube-klog');
  await files.update('associations', undefined, ConfigurationTarget.Global);
});

test('text pasted into an untitled editor is recognised', async () => {
  const editor = await window.showTextDocument(await workspace.openTextDocument());
  await editor.edit((edit) => edit.insert(new Position(0, 0), readFileSync(pathOf('deploy.txt'), 'utf8')));
  await diagnosed(editor.document.uri);
  await run('workbench.action.revertAndCloseActiveEditor');
  await diagnosed(editor.document.uri, ({ length }) => length === 0);
});

test('a manual choice stands, and a setting turns detection off', async () => {
  const chosen = await languages.setTextDocumentLanguage(await openLog('chosen.log'), 'log');
  await diagnosed(chosen.uri, ({ length }) => length === 0);
  await withSetting('detectByContent', false, async () => {
    const undetected = await show('undetected.txt');
    await run('vscode.executeDocumentSymbolProvider', undetected.uri);
    assert.deepEqual([chosen.languageId, undetected.languageId], ['log', 'plaintext']);
  });
});

test('findings are diagnostics, or records are', async () => {
  const { uri } = await openLog('deploy.txt');
  const refusal = languages.getDiagnostics(uri).find(({ range }) => range.start.line === 140);
  assert.deepEqual([refusal.code, refusal.severity], ['webhook-failed-closed', DiagnosticSeverity.Error]);
  await withSetting('diagnostics.mode', 'records', () => diagnosed(uri, ({ length }) => length === 159 + 89));
  await diagnosed(uri, ({ length }) => length < 50);
});

test('a quick fix turns a rule off', async () => {
  const { uri } = await openLog('deploy.txt');
  const actions = await run('vscode.executeCodeActionProvider', uri, new Range(140, 0, 140, 1));
  const { command } = actions.find(({ title }) => title === 'Turn off webhook-failed-closed');
  await withSetting('rules', {}, async () => {
    await run(command.command, ...command.arguments);
    await diagnosed(uri, (diagnostics) => diagnostics.every(({ code }) => code !== 'webhook-failed-closed'));
  });
});

test('the outline has runs and phases, and a trace has a hover and a token', async () => {
  const { uri } = await openLog('deploy.txt');
  const [firstRun] = await run('vscode.executeDocumentSymbolProvider', uri);
  assert.deepEqual(
    firstRun.children.slice(0, 4).map(({ name }) => name),
    ['start-up', 'bootstrap', 'meshnet-peer', 'certsmith'],
  );
  assert.match(await hoverText(uri, new Position(168, 5)), /Dominant step: \*\*Txn call completed/);
  assert.ok(
    (await run('vscode.provideDocumentRangeSemanticTokens', uri, new Range(160, 0, 170, 0))).data.length > 0,
  );
});

test('commands go to a trace, and fold and unfold all traces', async () => {
  await openLog('deploy.txt');
  window.activeTextEditor.selection = new Selection(150, 0, 150, 0);
  await run('kubeKlog.nextSlowTrace');
  await until(
    'the cursor',
    () => window.activeTextEditor.selection.active.line === 163 && isLineVisible(164),
  );
  await run('kubeKlog.foldAllTraces');
  await until('the fold', () => !isLineVisible(164) && isLineVisible(166));
  await run('kubeKlog.unfoldAllTraces');
  await until('the unfold', () => isLineVisible(164));
});

test('a flattened log has everything at its columns, and its plain view folds and leads back', async () => {
  const document = await openLog('flattened.txt');
  const column = document.getText().indexOf('W1225 08:48:21.123859');
  assert.ok(languages.getDiagnostics(document.uri).some(({ range }) => range.start.character === column));
  assert.match(await hoverText(document.uri, new Position(0, column + 60)), /failed closed/);

  await run('kubeKlog.openPlainView');
  const view = await until(
    'the view',
    () =>
      window.activeTextEditor?.document.uri.scheme === 'kube-klog-view' && window.activeTextEditor.document,
  );
  await diagnosed(view.uri);
  const line = view.positionAt(view.getText().indexOf('Trace[1706306824]')).line;
  assert.ok(
    (await run('vscode.executeFoldingRangeProvider', view.uri)).some(
      ({ start, end }) => start === line && end === line + 2,
    ),
  );
  const [origin] = await run('vscode.executeDefinitionProvider', view.uri, new Position(140, 0));
  assert.deepEqual([origin.uri.path, origin.range.start.character], [document.uri.path, column]);
});

test('a log and its view show each problem once, and a closed view shows none', async () => {
  const { uri } = await openLog('deploy.txt');
  const count = languages.getDiagnostics(uri).length;
  await run('kubeKlog.openPlainView', uri);
  const view = window.activeTextEditor.document.uri;
  const counts = () => [uri, view].map((each) => languages.getDiagnostics(each).length);
  await diagnosed(view);
  assert.deepEqual(counts(), [0, count]);
  await run('workbench.action.closeActiveEditor');
  await diagnosed(uri);
  assert.deepEqual(counts(), [count, 0]);
});

test('a view of a log that has gone says so', async () => {
  const query = JSON.stringify({ log: Uri.file(pathOf('gone.log')).toString(), query: {} });
  const view = await workspace.openTextDocument(
    Uri.from({ scheme: 'kube-klog-view', path: '/gone.klog', query }),
  );
  assert.match(view.getText(), /^-- gone\.log does not exist/);
});

test('a wrapped UTF-16 log has its ranges behind the prefix', async () => {
  const document = await openLog('powershell.txt');
  for (const { range } of languages.getDiagnostics(document.uri))
    assert.match(document.getText(range), /^[IWE]1225 /);
});

test('the sample log opens', async () => {
  await run('kubeKlog.openSample');
  assert.ok((await diagnosed(window.activeTextEditor.document.uri)).length > 10);
});

test('the report can be copied', async () => {
  await run('kubeKlog.copyReport', (await openLog('deploy.txt')).uri);
  assert.match(await env.clipboard.readText(), /^#.*deploy\.txt/m);
});

test('a growing file is followed, and starts afresh when it is truncated', async () => {
  const { uri } = await openLog('growing.log');
  await run('kubeKlog.toggleFollow', uri);
  appendFileSync(uri.fsPath, TICK.repeat(300) + LATE_ERROR);
  await diagnosed(uri, hasLateError);
  await until('the end to be in view', () => isLineVisible(302));
  writeFileSync(uri.fsPath, LATE_ERROR);
  await diagnosed(uri, (diagnostics) => diagnostics.length === 1 && hasLateError(diagnostics));
});

test('a followed log that grew behind another tab comes back at its end', async () => {
  const { uri } = await show('rotating.log');
  await until('recognition', () => window.activeTextEditor.document.languageId === 'kube-klog');
  await run('kubeKlog.toggleFollow', uri);
  await show('notes.txt');
  appendFileSync(uri.fsPath, TICK.repeat(300) + LATE_ERROR);
  await diagnosed(uri, hasLateError);
  await show('rotating.log');
  await until('the end to be in view', () => isLineVisible(306));
});

test('a view of a phase follows that phase through rotations', async () => {
  const { uri } = await show('rotating.log');
  const first = readFileSync(uri.fsPath, 'utf8');
  const rotateTo = (text) => {
    renameSync(uri.fsPath, `${uri.fsPath}.1`);
    writeFileSync(uri.fsPath, text);
  };
  const lenses = await run('vscode.executeCodeLensProvider', uri);
  const { command } = lenses.find((lens) => lens.command.title.startsWith('ledgerdb'));
  await run(command.command, ...command.arguments);
  const view = window.activeTextEditor.document;
  assert.match(view.getText(), /first life/);
  rotateTo(TICK.repeat(2) + first.replace('first life', 'second life'));
  await until('the new phase', () => /^.*shop\/ledgerdb.*\n.*second life/.test(view.getText()));
  rotateTo(LATE_ERROR);
  await until('the notice', () => view.getText() === '-- That phase is no longer in the log.\n');
});

test('a 25 MB log has diagnostics, an outline, hovers and colours', async () => {
  const { uri } = await openLog('25mb.log');
  assert.equal(languages.getDiagnostics(uri).length, 500);
  assert.ok((await run('vscode.executeDocumentSymbolProvider', uri)).length > 500);
  assert.match(await hoverText(uri, new Position(168, 5)), /Dominant step/);
  assert.ok(
    (await run('vscode.provideDocumentRangeSemanticTokens', uri, new Range(0, 0, 20, 0))).data.length >=
      20 * 5,
  );
  await run('workbench.action.closeActiveEditor');
});

test('a 60 MB log is read from disk while its tab is open', async () => {
  const uri = Uri.file(pathOf('60mb.log'));
  await run('vscode.open', uri);
  assert.equal((await diagnosed(uri)).length, 500);
  await run('kubeKlog.openView', uri.toString(), { phase: 'bootstrap' }, 'bootstrap');
  assert.match(window.activeTextEditor.document.lineAt(0).text, /created PriorityClass/);
  await run('workbench.action.closeAllEditors');
  await diagnosed(uri, ({ length }) => length === 0);
});

require('./suite-bundles.cjs');

exports.run = runTests;
