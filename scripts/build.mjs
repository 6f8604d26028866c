// Bundles the extension, the executable (command line and language server) and the pages.
import { mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: !process.argv.includes('--readable'),
  metafile: true,
  logLevel: 'warning',
};
const forNode = { ...common, platform: 'node', target: 'node20' };
/** Some libraries are CommonJS, and ask for Node's own modules. */
const REQUIRE =
  "import { createRequire as $require } from 'node:module'; const require = $require(import.meta.url);";
const forBrowser = { ...common, target: 'chrome120' };

await rm(join(root, 'dist'), { recursive: true, force: true });
await mkdir(join(root, 'dist'));

// The pages that the command line writes travel inside it.
const pages = await build({
  ...forBrowser,
  entryPoints: { report: 'client/webview/report.ts', history: 'client/webview/history-file.ts' },
  outdir: 'dist',
  write: false,
});
const pageFile = (name) => pages.outputFiles.find(({ path }) => path.endsWith(name)).text;
const page = (name) => ({ script: pageFile(`${name}.js`), styles: pageFile(`${name}.css`) });

const results = await Promise.all([
  build({
    ...forNode,
    entryPoints: ['client/src/extension.ts'],
    outfile: 'dist/extension.js',
    external: ['vscode'],
  }),
  // Node compiles all of a file that it loads, so what is imported on demand goes into parts of its own.
  build({
    ...forNode,
    entryPoints: ['server/src/main.ts'],
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    splitting: true,
    banner: { js: REQUIRE },
    define: { PAGES: JSON.stringify({ report: page('report'), history: page('history') }) },
  }),
  build({
    ...forBrowser,
    entryPoints: ['client/webview/overview.ts', 'client/webview/history.ts'],
    outdir: 'dist',
  }),
]);
await writeFile(join(root, 'dist/kube-klog.js'), "#!/usr/bin/env node\nimport('./main.mjs');\n", {
  mode: 0o755,
});
await writeFile(join(root, 'dist/THIRD-PARTY-NOTICES.txt'), await licenceNotices([pages, ...results]));

/** The bundled libraries' licences ask for their text to travel with them. */
async function licenceNotices(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [];
  for (const folder of [...folders].sort()) {
    const licence = (await readdir(join(root, folder))).find((name) => /^licen[cs]e/i.test(name));
    const read = (name) => readFile(join(root, folder, name), 'utf8');
    // A few packages only name their licence.
    const text = licence ? await read(licence) : JSON.parse(await read('package.json')).license;
    notices.push(`${folder.split('node_modules/').at(-1)}\n\n${text.trim()}\n`);
  }
  return notices.join(`\n${'-'.repeat(72)}\n\n`);
}
