import { expect, test } from 'vitest';
import { shellEvent, stepsOf, wordsOf } from './shell';

test.each([
  ['npm run lint && npm test; npm test', ['npm run lint', 'npm test']],
  ['a || b\nc', ['a', 'b', 'c']],
  [`node -e "a && b; c" && echo ';'`, ['node -e "a && b; c"', `echo ';'`]],
  ['cat setup.sh | sh', ['cat setup.sh | sh']],
])('the steps of %j', (command, steps) => {
  expect(stepsOf([command])).toEqual(steps);
});

test('words lose their quoting', () => {
  expect(wordsOf(String.raw`sh -c 'it'\''s' "a \"b\" \n" c\ d`)).toEqual([
    'sh',
    '-c',
    "it's",
    'a "b" \\n',
    'c d',
  ]);
});

test.each([
  ["sed -n '1,80p' src/a.ts", 'read'],
  ['cd web && git log -3', 'read'],
  ["rg -n 'a|b' src | head", 'search'],
  ['ls', 'search'],
  ['npm test | tail -20', 'command'],
  ['cat > a.txt', 'command'],
  ["echo 'a; cat b'", 'command'],
  ['lsof', 'command'],
])('%s is a %s', (command, action) => {
  expect(shellEvent(command).action).toBe(action);
});
