import { expect, test } from 'vitest';
import { templateAmong, withinTemplate } from './template';

test.each([
  [['docs/pull_request_template.md', '.github/PULL_REQUEST_TEMPLATE.md'], 1],
  [['docs/pull_request_template.md', 'Pull_Request_Template.txt'], 1],
  [['.github/PULL_REQUEST_TEMPLATE/fix.md', 'docs/pull_request_template'], 1],
  [['.github/ISSUE_TEMPLATE/bug.md', '.github/PULL_REQUEST_TEMPLATE/fix.md'], 1],
  [['.github/PULL_REQUEST_TEMPLATE/fix.md', '.github/PULL_REQUEST_TEMPLATE/feature.md'], undefined],
  [['docs/old/pull_request_template.md', 'pull_request_template.md.bak'], undefined],
])('the template among %j is at %s', (paths, index) => expect(templateAmong(paths)).toBe(paths[index]));

// Each of these is a template with the text in its place.
test.each([
  '## Description\n\n<!-- Say why. -->\n\nTEXT\n\n## Checklist\n\n- [ ] Tested',
  '## Type of changes\n\n- [ ] Fix\n\n**Summary:**\n\nTEXT\n\n**Risks**',
  '#### What type of PR is this?\n\n#### What this PR does\n\nTEXT\n\n#### Notes',
  '## Breaking changes\n\n## Summary\n\nTEXT',
  '## チケット\n\n## 変更内容\n\nTEXT\n\n## 確認内容',
  '## 確認内容\n\n## 概要\n\nTEXT',
  '## Summary\n\n```sh\n# a comment\n```\n\nTEXT\n\n## Tests',
  'TEXT\n\n<!--\n## Description\n-->\n\n- [ ] Tested',
  'TEXT\n\nThanks for helping!',
  'TEXT',
])('%j, however it was saved', (filled) => {
  const template = `${filled.replace(/TEXT(\n\n)?/, '')}\n`;
  for (const saved of [template, `\ufeff${template}`, template.replaceAll('\n', '\r\n')])
    expect(withinTemplate(saved, 'TEXT')).toBe(filled);
});
