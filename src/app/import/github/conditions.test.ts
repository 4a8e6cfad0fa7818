import { expect, test } from 'vitest';
import { readConditions } from './conditions';

test.each([
  [
    'Why.\r\n\r\n## Acceptance Criteria\r\n- One\r\n  and more\r\n- [x] Two\r\n## Notes\r\n- Kept',
    'Why.\n\n## Notes\n- Kept',
    ['One and more', 'Two'],
  ],
  ['理由\n\n**完了条件**\n1. 動く\n・速い', '理由', ['動く', '速い']],
  ['- [x] I have searched\n- [ ] Cache it\n- [ ] #12', '- [x] I have searched\n- [ ] #12', ['Cache it']],
  ['Seen.<!-- Unseen\n- [ ] Hidden -->\n<!-- Never closed', 'Seen.\n<!-- Never closed', []],
])('%j gives its conditions', (text, body, doneWhen) => {
  expect(readConditions(text)).toEqual({ body, doneWhen });
});

test.each(['```md\n- [ ] Example\n<!-- kept -->\n```', 'Use `<!-- a -->`.', `- [ ] ${'long'.repeat(6000)}`])(
  'code, and conditions that are too long for a card, stay in the body (%#)',
  (body) => expect(readConditions(body)).toEqual({ body, doneWhen: [] }),
);
