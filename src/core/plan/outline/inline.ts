import type { Block } from './block';
import { readMarker, type Marker } from './marker';

/** No title or statement is this long, and the limit keeps pattern matching fast on any line. */
const READ_PER_LINE = 1_000;

const DECORATION =
  /^(?:[\p{Extended_Pictographic}■◆◇●◎★☆▼▶►✓ ]|\p{Emoji_Modifier}|\ufe0f|\u200d|:[a-z_]{3,30}:)+/u;
const TAG = /^(?:\[([\w?|/ .,:-]{1,16}|[\u30a0-\u9fff]{2,6})\]|\((p|parallel|並列可?)\))(?!\() ?/i;
const FINISHED =
  /(?:[(（[【] ?(?:✅ ?)?(?:done|completed?|finished|shipped|merged|(?:実装|対応|完了)?済み?|完了)(?: ?✅)? ?[)）\]】]|(?:[✅✔✓]\ufe0f?|🟢|[-–—] )(?: ?(?:done|completed?|完了|済み?))|[✅✔✓]\ufe0f?)$|^[[【(](?:done|完了|済み?)[\]】)]/i;

/** Removes inline Markdown from a line, but leaves the contents of code spans unchanged. */
export function plainText(markdown: string): string {
  const spans: string[] = [];
  return markdown
    .slice(0, READ_PER_LINE)
    .replace(
      /`([^`]+)`|\\([!-/:-@[-`{-~])/g,
      (_, code?: string, escaped?: string) => `\uf8ff${spans.push(code ?? escaped ?? '') - 1}\uf8ff`,
    )
    .replace(/!?\[([^[\]]*)\]\([^()\s]*\)/g, '$1')
    .replace(/<!--.{0,200}?-->|<\/?(?:b|strong|em|u|s|del|summary|details)>|(?<!\/)\*\*|~~|`/g, '')
    .replace(/<br ?\/?>/g, ' ')
    .replace(/(?<![\w*/])(\*|__?)(?![\s*_])(.{1,200}?)(?<![\s_])\1(?![\w*]|\.\w)/g, '$2')
    .replace(/\uf8ff(\d+)\uf8ff/g, (_, index: string) => spans[Number(index)] ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

function takeLabels(text: string): Pick<Block, 'title' | 'markers' | 'tags'> {
  const markers: Marker[] = [];
  const tags: string[] = [];
  let title = text;
  while (markers.length + tags.length < 8) {
    title = title.replace(DECORATION, '');
    const tag = TAG.exec(title);
    const found = tag && markers.length > 0 ? undefined : readMarker(title);
    const taken = found ? title.slice(0, title.length - found.rest.length) : '';
    // Only a list's number can have an id after it. In "T7 SCR-001 page" or "3. Day 2 support" the rest is title.
    const isId =
      markers.length === 1 && markers[0]?.kind === 'number' && /[:：.)）\]】—–]| - |\d{3}/.test(taken);
    if (found && (markers.length === 0 || isId)) {
      markers.push(found.marker);
      title = found.rest;
    } else if (tag) {
      tags.push((tag[1] ?? tag[2] ?? '').toLowerCase());
      title = title.slice(tag[0].length).replace(/^[:：] ?/, '');
    } else break;
  }
  const trailing = / (?:\[p\]|\(p\))$/i.exec(title);
  return trailing
    ? { title: title.slice(0, trailing.index), markers, tags: [...tags, 'p'] }
    : { title, markers, tags };
}

/** Reads what follows a line's bullet or hashes: checkbox, markers, tags and title. */
export function readInline(
  markdown: string,
): Pick<Block, 'title' | 'text' | 'lead' | 'markers' | 'tags' | 'ticked' | 'finished'> {
  const box = /^(\d{1,4}[.)] )?(?:\\?\[([ xX✓✔~/>-]?)\\?\](?!\()\\?\*?|([☐□⬜🔲☑☒])\ufe0f?) */u.exec(
    markdown,
  );
  const rest = box ? (box[1] ?? '') + markdown.slice(box[0].length) : markdown;
  const text = plainText(rest);
  const finished = FINISHED.exec(text);
  const labels = takeLabels(finished ? text.replace(FINISHED, '').trim() : text);
  const bold = /\*\*(.+?)\*\*/.exec(rest.slice(0, READ_PER_LINE))?.[1];
  const lead = bold && takeLabels(plainText(bold)).title;
  return {
    ...labels,
    text,
    lead: lead && labels.title.startsWith(lead) ? lead.replace(/[:：.。]$/, '') : undefined,
    ticked: box ? /[x✓✔☑☒]/i.test(box[2] ?? box[3] ?? '') : undefined,
    finished: finished !== null || /^(?:\S{1,8} )?(?:\*\*)?~~[^~]+~~(?:\*\*)?$/.test(rest),
  };
}
