import { defineConfig } from 'vitest/config';

const env = { JUNRO_STAY_AWAKE: '0' };
const suite = (name, include, options = {}) => ({ test: { name, include, env, ...options } });
const slow = { testTimeout: 120_000, hookTimeout: 180_000 };

// Tiered by cost: `npm test` runs the first three, which need only Node and git.
export default defineConfig({
  test: {
    // These tests mostly wait for other processes, so no core needs to be left idle.
    maxWorkers: '100%',
    projects: [
      suite('unit', ['{src,webview}/**/*.test.ts'], { testTimeout: 30_000 }),
      {
        ...suite('components', ['webview/**/*.test.tsx'], {
          environment: 'happy-dom',
          setupFiles: ['webview/fixtures/editor.ts'],
          testTimeout: 30_000,
        }),
        esbuild: { jsx: 'automatic', jsxImportSource: 'preact' },
      },
      suite('integration', ['test/integration/*.test.ts'], slow),
      suite('repositories', ['test/integration/repositories/*.test.ts'], slow),
      suite('faults', ['test/faults/**/*.test.ts'], { testTimeout: 600_000 }),
      suite('agents', ['test/agents/**/*.test.ts'], slow),
      suite('shipping', ['test/shipping/*.test.ts'], slow),
      suite('engines', ['test/engines/*.test.ts'], slow),
      suite('editor', ['test/editor/**/*.test.ts'], {
        ...slow,
        testTimeout: 240_000,
        expect: { poll: { timeout: 45_000, interval: 100 } },
        // An editor and its browser fill two cores, so the files take turns.
        poolOptions: { forks: { singleFork: true } },
      }),
    ],
  },
});
