import { expect, test } from 'vitest';
import { isAddress, readAddress } from './address';

const shop = { host: 'github.com', owner: 'acme', name: 'shop' };

test.each([
  ['https://github.com/acme/shop/issues/12', { number: 12 }],
  [' <HTTP://WWW.GitHub.com/acme/shop/Issues/12/?a=b#issuecomment-3>\r\n', { number: 12 }],
  ['github.com/acme/shop/issues/１２。', { number: 12 }],
  ['https://git.example.test/acme/shop/issues/12', { host: 'git.example.test', number: 12 }],
  ['https://github.com/acme/shop/labels/area%2F%E7%A8%8E/', { label: 'area/税' }],
  ['https://github.com/acme/shop/issues?q=is%3Aissue+state%3Aopen+label%3A%22to+do%22', { label: 'to do' }],
])('%j is read', (text, wanted) => {
  expect([isAddress(text), readAddress(text)]).toEqual([true, { ...shop, ...wanted }]);
});

test.each([
  'pull/12',
  'issues',
  'issues/new',
  'issues/0',
  'labels',
  'labels/%',
  'issues?q=label:bug+author:me',
])('%s is neither an issue nor a label', (path) =>
  expect(readAddress(`https://github.com/acme/shop/${path}`)).toBeUndefined(),
);

test.each(['backlog', '.taskmaster/tasks/tasks.json', '../a/b/issues', 'C:\\tasks.json'])(
  '%s is a path',
  (path) => expect(isAddress(path)).toBe(false),
);
