// An engine for tests: `junro work` with a HOME of its own, behind a process that a test can hold, fail or kill.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const stage = process.argv[2];
const file = (name) => path.join(stage, `engine.${name}`);
fs.appendFileSync(file('visits'), `${JSON.stringify({ pid: process.pid })}\n`);

(function wait() {
  if (fs.existsSync(file('hold'))) return setTimeout(wait, 10);
  if (fs.existsSync(file('down'))) {
    console.error('ssh: connect to host box port 22: No route to host');
    process.exit(255);
  }
  if (fs.existsSync(file('old'))) return console.log(JSON.stringify({ type: 'hello', junro: '0.0.1' }));

  const home = path.join(stage, 'far');
  fs.mkdirSync(home, { recursive: true });
  // As over ssh, nothing marks the far side's processes as the run's, and they outlive this one.
  const env = { ...process.env, HOME: home, USERPROFILE: home, JUNRO_TREE: undefined, JUNRO_PORT: undefined };
  const cli = path.resolve(__dirname, '../../../dist/cli.js');
  const far = spawn(process.execPath, [cli, 'work'], { cwd: home, env, detached: true });
  process.stdin.pipe(far.stdin).on('error', () => {});
  far.stdout.pipe(process.stdout);
  far.stderr.pipe(process.stderr);
  far.on('close', (code) => process.stdout.write('', () => process.exit(code)));
})();
