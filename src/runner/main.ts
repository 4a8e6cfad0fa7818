import { DELIVER } from '../app/attention/notify';
import { deliverMessages } from '../app/attention/notify-command';
import { openProject } from '../app/project';
import { speakAsEnvironmentSays } from '../app/wording/language';
import { keepWatch } from './keep-watch';
import { superviseRun } from './supervise-run';

const [root = '', runId] = process.argv.slice(2);

// Nobody reads this process's output. If it fails, its run is found without a holder and marked interrupted.
speakAsEnvironmentSays()
  .then(() => openProject(root, __dirname))
  .then((project) => {
    if (runId === DELIVER) return deliverMessages(project);
    return runId ? superviseRun(project, runId) : keepWatch(project);
  })
  .then(
    () => process.exit(0),
    () => process.exit(1),
  );
