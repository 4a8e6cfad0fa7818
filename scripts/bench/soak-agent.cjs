// The author, the reviewer and the check of the soak benchmark. Usage: FOLDER NAME, where NAME is `check` or an agent's.
// FOLDER holds faults.json, which names each card's fault. Each fault that strikes is noted in struck.log.
const fs = require('node:fs');
const path = require('node:path');

const [folder, name] = process.argv.slice(2);
const card = process.env.JUNRO_CARD;
const file = (base) => path.join(folder, base);
const read = (target) => (fs.existsSync(target) ? fs.readFileSync(target, 'utf8') : '');
const note = (fault) => fs.appendFileSync(file('struck.log'), `${fault}\n`);
const answer = (json) => console.log(`\`\`\`junro\n${JSON.stringify(json)}\n\`\`\``);

/** Sessions to a usage window, and the seconds until a spent one is reset. */
const PLANS = { usual: { sessions: 24, seconds: 12 }, spare: { sessions: 4, seconds: 20 } };
const FLAKY_EVERY = 9;

/** How often this has now happened. Appending is safe among processes. */
function count(what) {
  fs.appendFileSync(file(`${what}.count`), '.');
  return read(file(`${what}.count`)).length;
}

function fail(fault, message) {
  note(fault);
  console.error(message);
  process.exit(1);
}

function spendQuota() {
  const { sessions, seconds } = PLANS[name];
  const reset = file(`${name}.reset`);
  const left = () => Math.ceil((Number(read(reset)) - Date.now()) / 1000);
  if (left() <= 0 && count(name) % sessions === 0)
    fs.writeFileSync(reset, String(Date.now() + seconds * 1000));
  if (left() > 0) fail('limit', `Usage limit reached. Try again in ${left()}s.`);
}

function author(fault) {
  const isFirst = count(card) === 1;
  fs.writeFileSync(`${card}.txt`, card);
  if (fault === 'overloaded' && isFirst) fail(fault, 'API Error: 529 overloaded_error');
  if (fault === 'question') {
    note(fault);
    return answer({ outcome: 'question', question: 'How many rows to a page?', options: ['20', '50'] });
  }
  if (fault === 'always killed' || (fault === 'killed agent' && isFirst)) {
    note('killed agent');
    process.kill(process.pid, 'SIGKILL');
  }
  // The agent lives on, and has to be ended by whoever finds the run dead.
  if (fault === 'killed runner' && isFirst) {
    note(fault);
    process.kill(process.ppid, 'SIGKILL');
    return setInterval(() => undefined, 1000);
  }
  if (fault === 'shared file') {
    const text = read('shared.txt');
    if (text.includes('<<<<<<<')) note('conflict');
    const lines = new Set([...text.split('\n').filter((line) => /^sh\d+$/.test(line)), card]);
    fs.writeFileSync('shared.txt', `${[...lines].join('\n')}\n`);
  }
  return answer({ outcome: 'done', summary: 'Added paging.' });
}

if (name === 'check') {
  if (count(name) % FLAKY_EVERY === 0) fail('flaky check', 'Timed out waiting for the database.');
} else {
  fs.readFileSync(0);
  spendQuota();
  const conditions = [1, 2, 3].map((n) => ({ n, met: true, evidence: `${card}.txt:1` }));
  if (process.env.JUNRO_ROLE === 'reviewer') answer({ outcome: 'reviewed', conditions });
  else author(JSON.parse(read(file('faults.json')))[card]);
}
