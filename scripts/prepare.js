const { execSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const run = (command) => execSync(command, { stdio: 'inherit' });

// For `npm install -g GIT_URL`, npm clones the repository and installs in the clone, but passes --global on. So the
// clone gets no build tools, and the package's place is taken by a link to the clone, which is about to be deleted.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  const place = path.join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'junro');
  if (fs.existsSync(place) && fs.realpathSync(place) === fs.realpathSync('.')) {
    fs.unlinkSync(place);
    fs.mkdirSync(place);
  }
  run('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund');
}
run('npm run build');
