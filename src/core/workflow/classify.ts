import type { BuiltinName } from './builtin';
import { type Feature, featuresOf, type Word, wordsOf } from './features';
import { readWeights, type Regression } from './regression';

export interface Model {
  workflow: Regression;
  /** A title that gets `build` asks for a change (`build`), reports a `problem`, or only names a `subject`. */
  buildKind: Regression;
}

/** A feature, with its weight for one class. */
type Weighted = Feature & { weight: number };

/** What a piece of text asks for, and the words that show it. */
export interface Ask {
  workflow: BuiltinName;
  rule: (typeof RULES)[BuiltinName] | 'question' | 'problem' | 'label' | 'default';
  evidence: string;
}

const RULES = { research: 'investigate', build: 'change', test: 'tests', docs: 'documents' } as const;

/** These carry weight, but explain nothing when quoted. */
const FILLER = /^(?:and|then|the|an?|for|of|to|in|on|[:,、をのにがはとで])$/;

/** What the text most likely asks for, or nothing if it only names a subject. */
export function classify(model: Model, text: string): Ask | undefined {
  const words = wordsOf(text);
  const features = featuresOf(words);
  const best = likeliest(model.workflow, features);
  const workflow = best.name as BuiltinName;
  const kind = workflow === 'build' ? likeliest(model.buildKind, features) : undefined;
  if (kind?.name === 'subject') return undefined;
  const evidence = heaviestWords(text, words, (kind ?? best).features);
  if (!evidence) return undefined;
  if (kind?.name === 'problem') return { workflow, rule: 'problem', evidence: text };
  if (workflow === 'research' && text.endsWith('?')) return { workflow, rule: 'question', evidence: text };
  return { workflow, rule: RULES[workflow], evidence };
}

function likeliest(regression: Regression, features: Feature[]): { name: string; features: Weighted[] } {
  const weights = features.map(({ name }) => readWeights(regression, name));
  const scores = regression.classes.map((_, at) =>
    weights.reduce((score, each) => score + (each[at] ?? 0), 0),
  );
  const best = scores.indexOf(Math.max(...scores));
  return {
    name: regression.classes[best] ?? '',
    features: features.map((feature, at) => ({ ...feature, weight: weights[at]?.[best] ?? 0 })),
  };
}

/** The word that weighed most, with the neighbours that weighed at least half as much; '' if none weighed. */
function heaviestWords(text: string, words: Word[], features: Weighted[]): string {
  const shares = words.map(() => 0);
  for (const { weight, words: from } of features) {
    for (const at of from) shares[at] = (shares[at] ?? 0) + weight / from.length;
  }
  for (const [at, word] of words.entries()) if (FILLER.test(word.text)) shares[at] = 0;
  const most = Math.max(...shares);
  if (most <= 0) return '';
  let first = shares.indexOf(most);
  let last = first;
  while ((shares[first - 1] ?? 0) >= most / 2) first--;
  while ((shares[last + 1] ?? 0) >= most / 2) last++;
  // Hiragana belongs to the word before it: 調 and べる are one verb.
  if (first > 0 && /^[ぁ-ん]/.test(words[first]?.text ?? '')) first--;
  const [ending = ''] =
    /^(?![をのにがはとでへも])[ぁ-ん]+|^(?:[-_./]\w+)+/.exec(text.slice(words[last]?.end)) ?? [];
  const [beginning = ''] = /(?:\w+[-_./])+$/.exec(text.slice(0, words[first]?.start)) ?? [];
  return beginning + text.slice(words[first]?.start, words[last]?.end) + ending;
}
