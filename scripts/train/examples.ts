import { readFileSync } from 'node:fs';
import type { BuiltinName } from '../../src/core/workflow/builtin';
import { takeLabels } from '../../src/core/workflow/label';

export interface Example {
  /** The name of the file that holds the title. */
  kind: string;
  workflow: BuiltinName;
  text: string;
}

const WORKFLOW_OF_FILE = {
  research: 'research',
  build: 'build',
  problem: 'build',
  subject: 'build',
  test: 'test',
  docs: 'docs',
} as const;

/** The model-labelled titles. One with a label is left out, since the model is never asked about it. */
export function readExamples(): Example[] {
  return Object.entries(WORKFLOW_OF_FILE).flatMap(([kind, workflow]) =>
    readFileSync(`data/workflows/${kind}.txt`, 'utf8')
      .trim()
      .split(/\r?\n/)
      .map(takeLabels)
      .filter(({ label }) => !label)
      .map(({ request }) => ({ kind, workflow, text: request })),
  );
}
