/** A word of a title, and where it stands. Japanese has no spaces, so there a word is a run of one script. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

/** Something that the model can weigh, with the indexes of the words that it was read from. */
export interface Feature {
  name: string;
  words: number[];
}

const WORD =
  /[\p{sc=Han}々]+|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|[\p{sc=Latin}\d]+(?:'[a-zA-Z]+)?|[?:,、]|\p{L}+/gu;
const JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** Quoted words are mentioned, not asked for: Add a "Why us?" section. */
const QUOTE = /"[^"]*[\s?][^"]*"|“[^”]*[\s?][^”]*”|「[^」]*[ぁ-ん][^」]*」/g;
/** After one of these, another request may begin. */
const JOINER = /^(?:and|then|[:,])$/;
/** An English noun phrase has its head just before one of these. */
const PREPOSITION = /^(?:for|of|in|on|to|with|from|about|at|by|that|when)$/;

export function wordsOf(title: string): Word[] {
  const unquoted = title.replace(QUOTE, (quote) => (quote === title ? quote : ' '.repeat(quote.length)));
  return [...unquoted.matchAll(WORD)].map(({ 0: text, index }) => ({
    text: text.toLowerCase(),
    start: index,
    end: index + text.length,
  }));
}

/** English puts the request first and Japanese puts it last, so a word counts again for where it stands. */
export function featuresOf(words: Word[]): Feature[] {
  const texts = words.map(({ text }) => text);
  const isJapanese = texts.some((text) => JAPANESE.test(text));
  const stems = texts.map((text) => (JAPANESE.test(text) ? text : stemOf(text)));
  const features: Feature[] = [
    { name: isJapanese ? 'japanese' : 'english', words: [] },
    ...stems.map((stem, at) => ({ name: `word:${stem}`, words: [at] })),
    ...(isJapanese ? japaneseFeatures(texts) : englishFeatures(texts, stems)),
  ];
  return [...new Map(features.map((feature) => [feature.name, feature])).values()];
}

const stemOf = (word: string): string => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, '').slice(0, 6);

function englishFeatures(texts: string[], stems: string[]): Feature[] {
  const features: Feature[] = [];
  const add = (name: string, ...words: number[]): number => features.push({ name, words });
  const preposition = texts.findIndex((text, at) => at > 0 && PREPOSITION.test(text));
  const head = (preposition < 0 ? texts.length : preposition) - 1;
  for (const [at, stem] of stems.entries()) {
    const text = texts[at] ?? '';
    const before = stems[at - 1] ?? '';
    if (at === 0) add(`first:${text}`, at);
    if (at === 0) add(`opens:${stem}`, at);
    if (at === 1) add(`second:${stem}`, at);
    if (at === 1) add(`start:${before}_${stem}`, 0, at);
    if (at > 0) add(`pair:${before}_${stem}`, at - 1, at);
    if (JOINER.test(texts[at - 1] ?? '')) add(`opens:${stem}`, at);
    if (JOINER.test(texts[at - 1] ?? '')) add(`joined:${stem}`, at);
    if (at === head) add(`head:${stem}`, at);
    if (at <= head) add(`early:${stem}`, at);
    if (at === texts.length - 1) add(`last:${stem}`, at);
  }
  return features;
}

function japaneseFeatures(texts: string[]): Feature[] {
  const features: Feature[] = [];
  // A word in Latin letters counts as one character.
  const characters = texts.flatMap((text, word) =>
    (JAPANESE.test(text) ? [...text] : [text]).map((character) => ({ character, word })),
  );
  // The predicate is the last word that is not in hiragana, which only inflects it.
  const predicate = texts.findLastIndex((text) => !/^[ぁ-ん?]/.test(text));
  for (const [at, { word }] of characters.entries()) {
    for (let length = 1; length <= 3 && at + length <= characters.length; length++) {
      const gram = characters.slice(at, at + length);
      const text = gram.map(({ character }) => character).join('');
      const words = [...new Set(gram.map((each) => each.word))];
      features.push({ name: `gram:${text}`, words });
      if (word >= predicate) features.push({ name: `verb:${text}`, words });
      if (at + length === characters.length) features.push({ name: `end:${text}`, words });
    }
  }
  return features;
}
