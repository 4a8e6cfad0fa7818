import { expect, test } from 'vitest';
import { parseRemoteUrl } from './repository';

test.each([
  'https://github.com/acme/shop.js',
  'https://github.com/acme/shop.js.git',
  'https://github.com/acme/shop.js/',
  'HTTPS://www.GitHub.com/acme/shop.js.git/',
  'https://me:secret@github.com/acme/shop.js.git',
  'git://github.com/acme/shop.js.git',
  'git@github.com:acme/shop.js.git',
  'org-42@github.com:/acme/shop.js',
  'github.com:acme/shop.js',
  'ssh://git@github.com/acme/shop.js.git',
  'ssh://git@ssh.github.com:443/acme/shop.js.git',
  'git+ssh://git@github.com/acme/shop.js.git',
])('%s names its repository', (url) => {
  expect(parseRemoteUrl(url)).toEqual({ host: 'github.com', owner: 'acme', name: 'shop.js' });
});

test('another host is kept, even if it looks like GitHub', () => {
  expect(parseRemoteUrl('ssh://git@git.example.test:2222/acme/shop')?.host).toBe('git.example.test');
  expect(parseRemoteUrl('https://github.com@ssh.example.test/acme/shop')?.host).toBe('ssh.example.test');
});

test.each([
  '/srv/acme/shop.git',
  '../acme/shop',
  'C:/acme/shop',
  'file:///acme/shop',
  'file://server/acme/shop',
  'https://gitlab.example.test/acme/team/shop.git',
  'https://github.com/acme',
  'git@-oOption:acme/shop',
])('%s names none', (url) => {
  expect(parseRemoteUrl(url)).toBeUndefined();
});
