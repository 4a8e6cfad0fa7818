import { expect, test } from 'vitest';
import { HARMLESS, isAllowedCommand } from './allowed-command';

const ALLOWED = [...HARMLESS, 'npm run lint && npm test', 'cat setup.sh | sh', 'make -j$(nproc) > log'];

test.each([
  'npm test',
  'npm test -- --grep "a; b" \'$(c)\' src\\a.ts',
  'cd web && npm run lint; npm test || git status',
  'npm test 2>&1 | tail -20',
  'npm test >/dev/null',
  'grep "^a\\.b$" c',
  'cat setup.sh | sh',
  'ls && make -j$(nproc) > log',
])('%s is allowed', (command) => {
  expect(isAllowedCommand(command, ALLOWED)).toBe(true);
});

test.each([
  '',
  ';',
  'npm testing',
  'lsof',
  'sh',
  'npm test && touch a',
  'npm test; touch a',
  'npm test\ntouch a',
  'npm test & touch a',
  'npm test | sh',
  'npm test |& sh',
  'cat other.sh | sh',
  'npm test $(touch a)',
  'npm test "$(touch a)"',
  'npm test "`touch a`"',
  'cat <(touch a)',
  'cat a > b',
  'cat a >/dev/null.txt',
  'git diff --output=a',
  "ls \\'; touch a; ls \\'",
  'ls "\\"" ; touch a ; ls "\\""',
  "ls #'\ntouch a\n#'",
  "ls $'\\''; touch a; ls '",
  'NODE_OPTIONS=x npm test',
])('%j is refused', (command) => {
  expect(isAllowedCommand(command, ALLOWED)).toBe(false);
});
