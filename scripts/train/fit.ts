import type { Model } from '../../src/core/workflow/classify';
import { featuresOf, wordsOf } from '../../src/core/workflow/features';
import { type Regression, storeWeights } from '../../src/core/workflow/regression';
import type { Example } from './examples';

const EPOCHS = 16;
const PRUNING_EPOCH = 8;
const RATE = 0.1;
/** The share of words hidden at each step, so that no title is learnt by one word alone. */
const DROPOUT = 0.2;
/** Smaller weights are dropped part-way, which keeps the model small and lets the rest make up for them. */
const SMALLEST_WEIGHT = 0.2;
/** Weights are stored in tenths. */
const SCALE = 10;
/**
 * Added to the score of `build`, since a change that is taken for research cannot be made. With that mistake counted
 * twice, a larger value gained little in cross-validation, and lost research.
 */
const BUILD_PRIOR = 0.3;

/** A feature's weight for each class; none once it has been dropped. */
type Weights = (number | undefined)[];

export function fit(examples: Example[]): Model {
  const builds = examples.filter(({ workflow }) => workflow === 'build');
  return {
    workflow: regress(['build', 'research', 'test', 'docs'], examples, 'workflow', BUILD_PRIOR),
    buildKind: regress(['subject', 'build', 'problem'], builds, 'kind', 0),
  };
}

/** A seeded generator (Park and Miller's), so that the same data always gives the same model. */
function seededRandom(): () => number {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Fits a multinomial logistic regression by stochastic gradient descent. The prior favours the first class. */
function regress(
  classes: string[],
  examples: Example[],
  target: 'workflow' | 'kind',
  prior: number,
): Regression {
  const weights = new Map<string, Weights>();
  const weightsOf = (name: string): Weights => {
    const found = weights.get(name) ?? classes.map(() => 0);
    weights.set(name, found);
    return found;
  };
  const rows = examples.map((example) => {
    const words = wordsOf(example.text);
    return {
      words,
      answer: classes.findIndex((name) => name === example[target]),
      features: featuresOf(words).map(({ name, words }) => ({ words, weights: weightsOf(name) })),
    };
  });
  const random = seededRandom();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    if (epoch === PRUNING_EPOCH) prune(weights);
    const rate = RATE * (1 - epoch / EPOCHS);
    const shuffled = rows.map((row) => ({ row, place: random() })).sort((a, b) => a.place - b.place);
    for (const { row } of shuffled) {
      const hidden = row.words.map(() => random() < DROPOUT);
      const shown = row.features.filter(({ words }) => !words.some((at) => hidden[at]));
      descend(
        classes,
        shown.map(({ weights }) => weights),
        row.answer,
        rate,
      );
    }
  }
  // Every title has exactly one of these features, so they serve as the intercept.
  for (const intercept of ['english', 'japanese'].map(weightsOf)) intercept[0] = (intercept[0] ?? 0) + prior;
  return store(classes, weights);
}

function prune(weights: Map<string, Weights>): void {
  for (const feature of weights.values()) {
    for (const [at, weight = 0] of feature.entries()) {
      if (Math.abs(weight) < SMALLEST_WEIGHT) feature[at] = undefined;
    }
  }
}

function descend(classes: string[], features: Weights[], answer: number, rate: number): void {
  const odds = classes.map((_, at) => Math.exp(features.reduce((score, each) => score + (each[at] ?? 0), 0)));
  const total = odds.reduce((a, b) => a + b);
  for (const [at, each] of odds.entries()) {
    const step = rate * (Number(at === answer) - each / total);
    for (const feature of features) if (feature[at] !== undefined) feature[at] += step;
  }
}

function store(classes: string[], weights: Map<string, Weights>): Regression {
  const regression: Regression = { classes, groups: {} };
  for (const feature of [...weights.keys()].sort()) {
    const rounded = (weights.get(feature) ?? []).map((weight = 0) => Math.round(weight * SCALE));
    if (rounded.some(Boolean)) storeWeights(regression, feature, rounded);
  }
  return regression;
}
