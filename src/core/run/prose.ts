const FENCE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1.*$|$(?![^]))/gm;
const NOT_PROSE =
  /^(?:#{1,6}\s|\||[-=*_ ]{3,}$|<!--|(?:\*\*|__)[^*_.。]{1,24}(?:\*\*|__)[:：]?$|【[^】]*】$)/;
const LABEL =
  /^【?(?:gist|summary|answer|conclusion|result|findings?|tl;?dr|in short|要旨|要点|要約|概要|結論|回答|(?:調査)?結果)\s*[:：】]\s*/i;
const FILLER = [
  /^(?:(?:ok(?:ay)?|now|first|next|sure|great|perfect|good|done|alright|certainly|understood)\b[,.!]?\s*)+$/i,
  /^(?:(?:ok(?:ay)?|now|first|next|sure|great),?\s+)*(?:I['’]ll|I will|I['’]m going to|let me|let['’]s|here(?:['’]s| is| are)|below (?:is|are))\b(?! need)/i,
  /^(?:now )?I(?: now)? have (?:enough|everything|all (?:the|I)|what I need|a (?:clear|full|complete))/i,
  /^(?:I(?:['’]ve| have) (?:completed|finished) (?:the|my) )?(?:investigation|research|analysis)(?: is)?(?: complete)?[.!]$/i,
  /^(?:はい|(?:承知|了解)(?:いた)?しました|わかりました|かしこまりました)[。!！]?$/,
  /(?:調べ|見|確認し|調査し)て(?:み|いき)ます。?$|^(?:まず|では|それでは|これから).*ます。$|(?:調査|報告)(?:いた)?します。$/,
  /^(?:調査|確認)[がは]?(?:完了)?しました。$|(?:以下|次)の(?:とおり|通り)です。?$|情報が(?:揃|そろ|集ま)[いり]ました。$/,
];
const SENTENCE_END = /(?<=[。！？])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|cf)\.)\s+/;

/** Splits an agent's Markdown into plain sentences, leaving out headings, code blocks and filler. */
export function sentencesOf(markdown: string): string[] {
  const lines = markdown
    .slice(0, 20_000)
    .replace(FENCE, '')
    .split(/\r\n?|\n/);
  return joinWrapped(lines.map((line) => line.trim()))
    .filter((paragraph) => !NOT_PROSE.test(paragraph))
    .flatMap((paragraph) => plain(paragraph).replace(LABEL, '').split(SENTENCE_END))
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence && !FILLER.some((filler) => filler.test(sentence)));
}

function joinWrapped(lines: string[]): string[] {
  const paragraphs: string[] = [];
  lines.forEach((line, index) => {
    const previous = lines[index - 1] ?? '';
    const continues = /[\w,`]$/.test(previous) && !NOT_PROSE.test(previous) && /^[a-z`(]/.test(line);
    if (line) paragraphs.push(continues ? `${paragraphs.pop()} ${line}` : line);
  });
  return paragraphs;
}

/** Code spans are kept unchanged, so that `__init__.py` and `a * b` survive. */
export function plain(markdown: string): string {
  return markdown
    .slice(0, 2000)
    .replace(/^(?:(?:[-*+・•]|\d+[.)]|#{1,6})\s+|>\s*)+/, '')
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(
      /`([^`]*)`|\*\*|~~|(?<!\w)[*_]{1,2}([^*_\s][^*_]*)[*_]{1,2}(?!\w|\.\w)/g,
      (_: string, code?: string, emphasised?: string) => code ?? emphasised ?? '',
    )
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Cuts at a word where there is one near, and never inside a character. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/ \S{0,20}$|[\uD800-\uDBFF]$/, '')}…`;
}

/** With nothing that a terminal obeys, and nothing that turns the text around. */
export const printable = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
