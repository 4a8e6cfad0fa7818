// `junro work` as another machine would run it: with its own HOME, and none of the caller's variables.
const fs = require('node:fs');
const path = require('node:path');

const [home, cli] = process.argv.splice(2, 2, 'work');
const kept = ['PATH', 'SYSTEMROOT', 'COMSPEC', 'PATHEXT', 'TEMP'];
for (const name of Object.keys(process.env)) if (!kept.includes(name.toUpperCase())) delete process.env[name];
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  GIT_CONFIG_NOSYSTEM: '1',
  JUNRO_STAY_AWAKE: '0',
});
fs.mkdirSync(home, { recursive: true });
fs.writeFileSync(path.join(home, 'pid'), String(process.pid));
process.on('exit', () => fs.appendFileSync(path.join(home, 'received'), `${process.stdin.bytesRead}\n`));
process.stdout.write('Welcome to the far side!\nA prompt with no newline> ');
require(cli);
