// Prints what Claude Code prints. Each start takes the next turn from turns.json, and is noted in starts.jsonl.
// As a reviewer it takes no turn, and finds the goal met.
const fs = require('node:fs');
const path = require('node:path');

const [stage, ...args] = process.argv.slice(2);
const print = (event) => console.log(JSON.stringify(event));

function session() {
  const starts = path.join(stage, 'starts.jsonl');
  const brief = args.includes('-p')
    ? JSON.parse(fs.readFileSync(0, 'utf8')).message.content[0].text
    : undefined;
  fs.appendFileSync(starts, `${JSON.stringify({ args, brief, cwd: process.cwd() })}\n`);
  const number = fs.readFileSync(starts, 'utf8').trim().split('\n').length;
  const turn = JSON.parse(fs.readFileSync(path.join(stage, 'turns.json'), 'utf8'))[number - 1];
  const use = (name, input) =>
    print({ type: 'assistant', message: { content: [{ type: 'tool_use', id: name, name, input }] } });

  print({ type: 'system', subtype: 'init', session_id: `session-${number}` });
  if (turn.read) use('Read', { file_path: turn.read });
  if (turn.refused) {
    use('Bash', { command: turn.refused });
    print({ type: 'system', subtype: 'permission_denied', tool_use_id: 'Bash' });
  }
  for (const [file, text] of Object.entries(turn.write ?? {})) fs.writeFileSync(file, text);
  if (turn.hang) setInterval(() => {}, 1000);
  else print({ type: 'result', is_error: false, result: turn.say, structured_output: turn.result });
}

function status() {
  const has = (signal) => fs.existsSync(path.join(stage, `${signal}.signal`));
  if (process.env.ANTHROPIC_API_KEY) return { loggedIn: true, apiKeySource: 'ANTHROPIC_API_KEY' };
  if (has('subscribed')) return { loggedIn: true, authMethod: 'claude.ai', subscriptionType: 'max' };
  return { loggedIn: !has('signed-out') };
}

const { JUNRO_ROLE, ANTHROPIC_API_KEY = 'none' } = process.env;
if (JUNRO_ROLE) fs.appendFileSync(path.join(stage, 'keys.txt'), `${JUNRO_ROLE} ${ANTHROPIC_API_KEY}\n`);

if (args[0] === '--version') console.log('2.1.0 (Claude Code)');
else if (args[0] === 'auth') print(status());
else if (process.env.JUNRO_ROLE === 'reviewer') {
  const conditions = [{ n: 1, met: true, evidence: 'check.js:1' }];
  print({ type: 'result', structured_output: { outcome: 'reviewed', conditions } });
} else session();
