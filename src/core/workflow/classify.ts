import type { BuiltinName } from './builtin';
import { type Feature, featuresOf, type Word, wordsOf } from './features';

/** A title that gets `build` asks for a change, reports a problem, or only names a subject. */
export type BuildKind = 'build' | 'problem' | 'subject';

/** For each class, the features of each weight, with spaces between them. Weights are whole numbers. */
export type StoredWeights<Class extends string> = Record<Class, Record<string, string>>;

/** Two logistic regressions: one for the workflow, and one for the kind of `build`. */
export interface StoredModel {
  workflow: StoredWeights<BuiltinName>;
  buildKind: StoredWeights<BuildKind>;
}

interface Weighted<Class> {
  name: Class;
  weights: Map<string, number>;
}

export interface Model {
  workflow: Weighted<BuiltinName>[];
  buildKind: Weighted<BuildKind>[];
}

/** What a piece of text asks for, and the words that show it. */
export interface Ask {
  workflow: BuiltinName;
  rule: (typeof RULES)[BuiltinName] | 'question' | 'problem' | 'label' | 'default';
  evidence: string;
}

const RULES = { research: 'investigate', build: 'change', test: 'tests', docs: 'documents' } as const;

/** These carry weight, but explain nothing when quoted. */
const FILLER = /^(?:and|then|the|an?|for|of|to|in|on|[:,、をのにがはとで])$/;

export const loadModel = ({ workflow, buildKind }: StoredModel): Model => ({
  workflow: loadWeights(workflow),
  buildKind: loadWeights(buildKind),
});

function loadWeights<Class extends string>(stored: StoredWeights<Class>): Weighted<Class>[] {
  return (Object.keys(stored) as Class[]).map((name) => {
    const weights = new Map<string, number>();
    for (const [weight, features] of Object.entries(stored[name])) {
      for (const feature of features.split(' ')) weights.set(feature, Number(weight));
    }
    return { name, weights };
  });
}

/** What the text most likely asks for, or nothing if it only names a subject. */
export function classify(model: Model, text: string): Ask | undefined {
  const words = wordsOf(text);
  const features = featuresOf(words);
  const { name: workflow, weights } = likeliest(model.workflow, features);
  const kind = workflow === 'build' ? likeliest(model.buildKind, features) : undefined;
  if (kind?.name === 'subject') return undefined;
  const evidence = heaviestWords(text, words, features, kind?.weights ?? weights);
  if (!evidence) return undefined;
  if (kind?.name === 'problem') return { workflow, rule: 'problem', evidence: text };
  if (workflow === 'research' && text.endsWith('?')) return { workflow, rule: 'question', evidence: text };
  return { workflow, rule: RULES[workflow], evidence };
}

function likeliest<Class>(classes: Weighted<Class>[], features: Feature[]): Weighted<Class> {
  const scoreOf = ({ weights }: Weighted<Class>): number =>
    features.reduce((score, { name }) => score + (weights.get(name) ?? 0), 0);
  return classes.reduce((best, each) => (scoreOf(each) > scoreOf(best) ? each : best));
}

/** The word that weighed most, with the neighbours that weighed at least half as much; '' if none weighed. */
function heaviestWords(
  text: string,
  words: Word[],
  features: Feature[],
  weights: Map<string, number>,
): string {
  const shares = words.map(() => 0);
  for (const { name, words: from } of features) {
    for (const at of from) shares[at] = (shares[at] ?? 0) + (weights.get(name) ?? 0) / from.length;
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
