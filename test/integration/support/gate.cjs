// A point at which a test can hold a set-up, a hook, a check or git itself, and count who came by.
const fs = require('node:fs');
const path = require('node:path');

const file = path.join(require('node:os').homedir(), process.argv[2]);
const held = () => fs.existsSync(`${file}.hold`);

fs.appendFileSync(`${file}.visits`, `${JSON.stringify({ pid: process.pid, cwd: process.cwd() })}\n`);
(function wait() {
  if (held()) setTimeout(wait, 10);
})();
