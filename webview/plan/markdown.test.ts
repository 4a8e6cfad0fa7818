import { expect, test } from 'vitest';
import { markdownOf } from './markdown';

test.each([
  ['headings, with their numbers unescaped', '<h2>1. Add [P] user_id</h2>', '## 1. Add [P] user_id'],
  [
    'checkboxes',
    '<ul><li><input type="checkbox" checked>Model</li><li><input type="checkbox">API</li></ul>',
    '-   [x] Model\n-   [ ] API',
  ],
  [
    'tables',
    '<table><tr><th>Task</th><th>After</th></tr><tr><td><code>a|b</code></td><td>1<br>2</td></tr></table>',
    '| Task | After |\n| --- | --- |\n| `a\\|b` | 1 2 |',
  ],
  [
    "code, without a chat's label and button",
    '<h1>A</h1><pre><div>sh<button>Copy</button></div><code class="language-sh">1. ```\nls\n</code></pre>',
    '# A\n\n````sh\n1. ```\nls\n````',
  ],
  [
    "an editor's coloured text, which is left to its plain form",
    '<div><span>## Step 1</span></div>',
    undefined,
  ],
])('pasted HTML: %s', (_, html, markdown) => {
  expect(markdownOf(html)).toBe(markdown);
});
