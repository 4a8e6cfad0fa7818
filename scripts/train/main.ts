import { writeFileSync } from 'node:fs';
import { classify } from '../../src/core/workflow/classify';
import { readExamples } from './examples';
import { fit } from './fit';

const FOLDS = 5;

const examples = readExamples();
const json = `${JSON.stringify(fit(examples), null, 2)}\n`;
writeFileSync('src/core/workflow/model.json', json);
console.log(`${examples.length} titles gave a model of ${Buffer.byteLength(json)} bytes.`);

// Cross-validation: each title is judged by a model that was fitted without it.
const judged = Array.from({ length: FOLDS }, (_, fold) => {
  const model = fit(examples.filter((_, at) => at % FOLDS !== fold));
  return examples
    .filter((_, at) => at % FOLDS === fold)
    .map(({ workflow, text }) => ({ text, want: workflow, got: classify(model, text)?.workflow ?? 'build' }));
}).flat();

const shareRight = (rows: typeof judged): string =>
  (rows.filter(({ want, got }) => want === got).length / rows.length).toFixed(3);
const recalls = [...new Set(judged.map(({ want }) => want))].map(
  (workflow) => `${workflow} ${shareRight(judged.filter(({ want }) => want === workflow))}`,
);
console.log(`Cross-validated accuracy ${shareRight(judged)}; recall: ${recalls.join(', ')}.`);

if (process.argv.includes('--misses')) {
  for (const { text, want, got } of judged) if (want !== got) console.log(`${want}, got ${got}: ${text}`);
}
