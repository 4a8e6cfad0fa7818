// Preloaded into the CLI: kills it just before or just after its Nth commit, counted from its first to the Inbox.
const fs = require('node:fs/promises');

const [when, nth] = process.env.DIE_AT_COMMIT.split(' ');
const { rename } = fs;
let commits = 0;

fs.rename = async (from, to) => {
  const counts = commits > 0 ? /cards\.json$/ : /inbox.cards\.json$/;
  const due = counts.test(to) && ++commits === Number(nth);
  if (due && when === 'before') process.kill(process.pid, 'SIGKILL');
  await rename(from, to);
  if (due) process.kill(process.pid, 'SIGKILL');
};
