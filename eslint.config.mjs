import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const SHELLS = ['lsp', 'mcp', 'cli'];
/** Each folder of the server imports only from those before it. The shells never import each other. */
const LAYERS = [
  'text',
  'scan',
  'objects',
  'facts',
  'store',
  'analysis',
  'cluster',
  'rules',
  'diagnosis',
  'sources',
  'config',
  'compare',
  'model',
  'features',
  ...SHELLS,
];
const NODE_IO = ['node:fs', 'node:fs/*'];
const NETWORK = ['node:http', 'node:https', 'node:http2', 'node:net', 'node:dgram', 'node:child_process'];

const NOT_IN_OLDEST_EDITOR = {
  name: 'node:util',
  importNames: ['styleText'],
  message: 'VS Code 1.91 has Node 20.9, where this import stops the server. Take it from the default export.',
};

function forbid(...patterns) {
  return {
    'no-restricted-imports': [
      'error',
      {
        paths: [NOT_IN_OLDEST_EDITOR],
        patterns: [...patterns, { group: NETWORK, message: 'Nothing leaves the machine.' }],
      },
    ],
  };
}

function layerRules(layer, index) {
  const later = SHELLS.includes(layer) ? SHELLS.filter((shell) => shell !== layer) : LAYERS.slice(index + 1);
  const isBelowFeatures = index < LAYERS.indexOf('features');
  return {
    files: [`server/src/${layer}/**`],
    rules: forbid(
      { regex: `^(\\.\\./)+(${later.join('|')})/`, message: 'A layer imports only from those before it.' },
      ...(layer === 'sources' ? [] : [{ group: NODE_IO, message: 'Only sources/ touches files.' }]),
      ...(isBelowFeatures ? [{ group: ['vscode-language*'], message: 'LSP types start at features/.' }] : []),
    ),
  };
}

export default typescript.config(
  { ignores: ['dist/', '.vscode-test/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['client/**/*.ts', 'server/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  ...LAYERS.map(layerRules),
  {
    files: ['server/src/cli/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "MemberExpression[object.property.name='stdout'][property.name='write']",
          message: 'Use print or stdout of terminal.ts, which notice output that was cut short.',
        },
      ],
    },
  },
  {
    files: ['client/**/*.ts'],
    rules: {
      ...forbid({
        regex: 'server/src/(?!protocol$|scan/detect$|sources/)',
        message: 'The client imports only the protocol, and what detection needs.',
      }),
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Log text stays text.',
        })),
      ],
    },
  },
);
