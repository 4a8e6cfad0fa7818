// A custom agent for tests. It runs the JavaScript that the test gave its card, with a few helpers in scope.
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const stage = process.argv[2];
const card = process.env.JUNRO_CARD;
// Standing in for Claude Code, it is also asked whether it is signed in.
if (!card) process.exit(0);
const brief = fs.readFileSync(0, 'utf8');

// A reviewer has a script and a list of sessions of its own.
const reviewing = process.env.JUNRO_ROLE === 'reviewer';
const name = reviewing ? `${card}.review` : card;
const sessionsFile = path.join(stage, `${name}.sessions`);
fs.appendFileSync(
  sessionsFile,
  `${JSON.stringify({ brief, cwd: process.cwd(), pid: process.pid, files: fs.readdirSync('.') })}\n`,
);
const attempt = fs.readFileSync(sessionsFile, 'utf8').trim().split('\n').length;

const block = (json) => `\`\`\`junro\n${JSON.stringify(json)}\n\`\`\``;
const asClaude = process.argv.includes('-p');
const text = asClaude ? JSON.parse(brief).message.content[0].text : brief;

const scope = {
  fs,
  require,
  sleep,
  card,
  brief,
  attempt,
  stage,
  write(file, text = `${card}\n`) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  },
  say: (text) => console.log(text),
  /** Ends the answer with this result. */
  answer: (json, more) => (asClaude ? scope.result(block(json), more) : console.log(block(json))),
  done: (summary, more) => scope.answer({ outcome: 'done', summary }, more),
  /** A reviewer's answer: every condition is met, except those given here by number, with their evidence. */
  verdict(unmet = {}, findings = [], more = undefined) {
    const numbers = /^## Conditions\n\n([^]*?)\n\n## /m
      .exec(text)[1]
      .match(/^\d+(?=\. )/gm)
      .map(Number);
    const conditions = numbers.map((n) => ({ n, met: !unmet[n], evidence: unmet[n] ?? 'check.js:1' }));
    scope.answer({ outcome: 'reviewed', conditions, findings }, more);
  },
  /** The last line of Claude Code's stream, for a test in which this agent stands in for it. */
  result: (text, more) => console.log(JSON.stringify({ type: 'result', result: text, ...more })),
  forever: () => new Promise(() => setInterval(() => {}, 1000)),
  git: (...args) => require('node:child_process').execFileSync('git', args, { stdio: 'pipe' }),
  /** Starts a process that leaves the agent's group and would run for ever, and notes its pid in `child.pid`. */
  leaveChild() {
    const child = require('node:child_process').spawn(
      process.execPath,
      ['-e', 'setInterval(() => {}, 1000)'],
      {
        detached: true,
        stdio: 'inherit',
      },
    );
    child.unref();
    fs.writeFileSync(path.join(stage, 'child.pid'), String(child.pid));
  },
  /** Tells the test, or another agent, that this point was reached. */
  signal: (name) => fs.writeFileSync(path.join(stage, `${name}.signal`), ''),
  async signalled(name) {
    while (!fs.existsSync(path.join(stage, `${name}.signal`))) await sleep(10);
  },
};

const scriptFile = path.join(stage, `${name}.script`);
const script = fs.existsSync(scriptFile)
  ? fs.readFileSync(scriptFile, 'utf8')
  : reviewing
    ? 'verdict()'
    : 'write(`${card}.txt`); say(`Wrote ${card}.txt.`);';
const AsyncFunction = (async () => {}).constructor;
new AsyncFunction(...Object.keys(scope), script)(...Object.values(scope));
