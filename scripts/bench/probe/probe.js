// An extension that shares Junro's host, and notes in BLOCKS_FILE each time that its timer was held up.
const { createWriteStream, existsSync, readFileSync } = require('node:fs');

const TICK_MS = 5;

const THREAD_TIMES = '/proc/thread-self/schedstat';
const hasThreadTimes = existsSync(THREAD_TIMES);

/** Linux tells the CPU time of this thread alone. Elsewhere the figure includes worker threads. */
function cpuMs() {
  if (hasThreadTimes) return parseInt(readFileSync(THREAD_TIMES, 'utf8'), 10) / 1e6;
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const now = () => ({ wall: performance.now(), cpu: cpuMs() });

exports.activate = () => {
  const file = createWriteStream(process.env.BLOCKS_FILE, { flags: 'a' });
  let last = now();
  setInterval(() => {
    const tick = now();
    const ms = tick.wall - last.wall;
    if (ms > TICK_MS + 1) {
      const block = { at: Date.now(), ms, cpuMs: Math.min(ms, tick.cpu - last.cpu) };
      file.write(`${JSON.stringify(block)}\n`);
    }
    last = tick;
  }, TICK_MS);
};
