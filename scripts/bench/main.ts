import { measureCli } from './cli';
import { measureEditor } from './editor';
import { type Figure, load, machine, markdownTable } from './figures';
import { measureHistory } from './history';
import { measureLanding, measureWide } from './landing';
import { measureLarge } from './large';
import { measureManyFiles } from './many-files';
import { measurePeers } from './peers';
import { measureRemote } from './remote';
import { measureRuns } from './runs';
import { measureSetup } from './setup';
import { measureSoak } from './soak';
import { measureSplit } from './split';
import { Stage } from './stage';
import { measureTrain } from './train';

const SECTIONS: Record<string, (stage: Stage) => Promise<Figure[]>> = {
  cli: measureCli,
  peers: measurePeers,
  runs: measureRuns,
  landing: measureLanding,
  files: measureManyFiles,
  setup: measureSetup,
  history: measureHistory,
  wide: measureWide,
  train: measureTrain,
  remote: measureRemote,
  soak: measureSoak,
  split: measureSplit,
  editor: measureEditor,
  large: measureLarge,
};

async function main(asked: string[]): Promise<void> {
  const names = Object.keys(SECTIONS);
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown) throw new Error(`There is no section "${unknown}". Choose from: ${names.join(', ')}.`);
  console.log(machine());
  for (const [name, measure] of Object.entries(SECTIONS)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    console.log(`\n${name} (load average ${load()})\n`);
    const figures = await Stage.use(measure);
    console.log(markdownTable(figures));
    if (figures.some(({ met }) => met === false)) process.exitCode = 1;
  }
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
