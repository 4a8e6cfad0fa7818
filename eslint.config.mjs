import js from '@eslint/js';
import importX, { createNodeResolver } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

const below = ['core', 'store', 'process', 'git', 'github', 'agents'];
/** The folders of `src` that each part may import. docs/architecture.md gives the reasons. */
const layers = {
  'src/core': [],
  'src/protocol': ['core'],
  'src/store': ['core', 'process'],
  'src/process': [],
  'src/git': ['core', 'process'],
  'src/github': ['core', 'process', 'git'],
  'src/agents': ['core', 'process'],
  'src/app': below,
  'src/runner': ['app', ...below],
  'src/mcp': ['app', 'core'],
  'src/cli': ['app', 'core', 'runner', 'mcp'],
  'src/extension': ['app', 'core', 'protocol'],
  webview: ['protocol'],
};
/** Modules that only one part may import. */
const owners = {
  vscode: 'src/extension',
  lowdb: 'src/store',
  'cross-spawn': 'src/process',
  child_process: 'src/process',
  'node:child_process': 'src/process',
};
const pure = { regex: '^(?!\\.|zod$)', message: 'The core is pure: no I/O, no wording.' };
const tests = ['**/*.test.{ts,tsx}', '**/fixtures/**', 'test/**'];

const zones = Object.entries(layers).map(([target, allowed]) => ({
  target,
  from: Object.keys(layers).filter((from) => from !== target && !allowed.includes(from.replace('src/', ''))),
}));

const packageRules = Object.keys(layers).map((layer) => ({
  files: [`${layer}/**`],
  ignores: tests,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: Object.keys(owners).filter((name) => owners[name] !== layer),
        patterns: layer === 'src/core' ? [pure] : [],
      },
    ],
  },
}));

export default ts.config(
  { ignores: ['dist', '.vscode-test', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { 'no-undef': 'off' } },
  // tsc does not read the tests, so nothing else would find a missing import there.
  {
    files: tests,
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { 'no-undef': 'error' },
  },
  { files: ['**/*.{js,cjs}'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['{src,webview,scripts}/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx', '.js'] })],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ImportDeclaration[source.value="zod"][importKind="value"] > ImportSpecifier',
          message: 'Write `import * as z`, or the bundles get all of zod with its languages.',
        },
      ],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  ...packageRules,
  {
    files: ['src/**'],
    ignores: [...tests, 'src/process/platform/index.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'platform', message: 'What differs belongs in src/process/platform.' },
      ],
    },
  },
);
