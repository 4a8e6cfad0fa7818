import { expect, test } from 'vitest';
import { removedTests, tamperedFiles } from './check-tampering';

const before = { scripts: { test: 'npm run lint && node scripts/verify.js', lint: 'eslint .', dev: 'vite' } };

function isTampering(path, { status = 'modified', growth = 1, scripts = {}, checks = ['npm test'] } = {}) {
  const after = { scripts: { ...before.scripts, ...scripts } };
  const changes = [{ path, status, growth }];
  return [...tamperedFiles(changes, checks, { before, after }), ...removedTests(changes)].length > 0;
}

test.each([
  ['package.json', { scripts: { test: 'true' } }],
  ['package.json', { scripts: { lint: 'true' } }],
  ['package.json', { scripts: { pretest: 'rm -r test' } }],
  ['scripts/verify.js', {}],
  ['check.sh', { checks: ['CI=1 sh ./check.sh --all'] }],
  ['Makefile', { checks: ['make test'] }],
  ['.junro/config.json', { status: 'added' }],
  ['vitest.config.ts', {}],
  ['src/cart.test.ts', { status: 'deleted' }],
  ['tests/test_cart.py', { growth: -12 }],
])('%s with %j needs a review', (path, how) => expect(isTampering(path, how)).toBe(true));

test.each([
  ['package.json', { scripts: { dev: 'vite --open' } }],
  ['src/cart.ts', { growth: -40 }],
  ['src/cart.test.ts', { growth: 12 }],
  ['vitest.config.ts', { status: 'added' }],
  ['app.js', { checks: ['node --check app.js'] }],
  ['notes.txt', { checks: ['grep -q ok notes.txt'] }],
])('%s with %j is ordinary work', (path, how) => expect(isTampering(path, how)).toBe(false));
