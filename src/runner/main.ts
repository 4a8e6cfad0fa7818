import { openProject } from '../app/project';
import { speakAsEnvironmentSays } from '../app/wording/language';
import { superviseRun } from './supervise-run';

const [root = '', runId = ''] = process.argv.slice(2);

// Nobody reads this process's output. If it fails, its run is found without a holder and marked interrupted.
speakAsEnvironmentSays()
  .then(() => openProject(root, __dirname))
  .then((project) => superviseRun(project, runId))
  .then(
    () => process.exit(0),
    () => process.exit(1),
  );
