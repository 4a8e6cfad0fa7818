const esbuild = require('esbuild');

const shared = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };
const node = { ...shared, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

const builds = [{ ...node, entryPoints: { cli: 'src/cli/main.ts' } }];

async function main() {
  if (!process.argv.includes('--watch')) return Promise.all(builds.map((build) => esbuild.build(build)));
  for (const build of builds)
    await (await esbuild.context({ ...build, minify: false, sourcemap: true, logLevel: 'info' })).watch();
}

main().catch(() => process.exit(1));
