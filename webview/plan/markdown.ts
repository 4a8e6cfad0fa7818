import Turndown from 'turndown';

const turndown = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });

// A plan's own marks, such as "1." and "[P]", must reach the splitter as they were written.
turndown.escape = (text) => text;
turndown.remove(['script', 'style', 'button', 'title']);

turndown.addRule('checkbox', {
  filter: (node) => node.nodeName === 'INPUT' && node.getAttribute('type') === 'checkbox',
  replacement: (_, node) => (node.hasAttribute('checked') ? '[x] ' : '[ ] '),
});

// Chat pages put a language label and a copy button inside the block, around the code itself.
turndown.addRule('code', {
  filter: 'pre',
  replacement(_, node) {
    const code = node.querySelector('code') ?? node;
    const text = code.textContent.trimEnd();
    const language = /language-(\w+)/.exec(code.className)?.[1] ?? '';
    let fence = '```';
    while (text.includes(fence)) fence += '`';
    return `\n\n${fence}${language}\n${text}\n${fence}\n\n`;
  },
});

turndown.addRule('table', {
  filter: 'table',
  replacement(_, node) {
    const [head = [], ...body] = Array.from(node.querySelectorAll('tr'), (row) =>
      Array.from(row.querySelectorAll<HTMLElement>('th, td'), (cell) =>
        turndown.turndown(cell).replace(/\s+/g, ' ').replaceAll('|', '\\|'),
      ),
    );
    const rows = [head, head.map(() => '---'), ...body];
    return `\n\n${rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n\n`;
  },
});

/** Returns undefined for HTML with no structure, such as an editor's coloured text, which is better pasted plain. */
export const markdownOf = (html: string): string | undefined =>
  /<(?:h[1-6]|li|table)[\s>]/i.test(html) ? turndown.turndown(html) : undefined;
