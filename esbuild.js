const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');

/** Heavy code that few commands need. Each is a file of its own, read only when it is imported. */
const lazy = {
  acp: 'src/agents/acp/sdk.ts',
  japanese: 'src/app/wording/japanese.ts',
  mcp: 'src/mcp/serve.ts',
  secrets: 'src/runner/secrets.ts',
  split: 'src/core/plan/split.ts',
  suggest: 'src/core/workflow/suggest.ts',
  yaml: require.resolve('yaml'),
};

const lazyImports = {
  name: 'lazy-imports',
  setup(build) {
    // Behind a lazy import, esbuild fails to initialise zod for the MCP SDK, which reaches it by this other name.
    build.onResolve({ filter: /^zod\/v4$/ }, ({ kind, resolveDir }) =>
      build.resolve('zod', { kind, resolveDir }),
    );
    build.onResolve({ filter: /./ }, ({ kind, path: target, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const file = `${path.resolve(resolveDir, target)}.ts`;
      const name = Object.keys(lazy).find((key) => key === target || path.resolve(lazy[key]) === file);
      return name && { path: `./${name}.js`, external: true };
    });
  },
};

/** Commander loads child_process, and with it much of Node, for executable subcommands. Junro has none. */
const leanCommander = {
  name: 'lean-commander',
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /[\\/]commander[\\/]lib[\\/]/.test(importer)
        ? { path: 'child_process', namespace: 'unused' }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
  },
};

const shared = { bundle: true, minify: true, metafile: true, outdir: 'dist', logLevel: 'warning' };
const node = {
  ...shared,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
  // Zod reads this global, and the extension host logs an error when anything does.
  define: { navigator: 'undefined' },
  plugins: [lazyImports, leanCommander],
};

const builds = [
  {
    ...shared,
    entryPoints: ['webview/main.tsx'],
    outdir: 'dist/panel',
    target: 'es2023',
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  },
  { ...node, entryPoints: { extension: 'src/extension/main.ts' }, external: ['vscode'] },
  {
    ...node,
    entryPoints: {
      cli: 'src/cli/main.ts',
      'plan-worker': 'src/extension/panel/plan-tasks.ts',
      runner: 'src/runner/main.ts',
      ...lazy,
    },
  },
];

/** The bundles hold other people's code, whose licences must travel with it. */
function writeLicences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(
    inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const file = fs.readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8') : ''}`;
  });
  fs.writeFileSync('dist/third-party-licences.txt', notices.join('\n---\n\n'));
}

async function main() {
  if (!process.argv.includes('--watch'))
    return writeLicences(await Promise.all(builds.map((build) => esbuild.build(build))));
  for (const build of builds)
    await (await esbuild.context({ ...build, minify: false, sourcemap: true, logLevel: 'info' })).watch();
}

main().catch(() => process.exit(1));
