// An extension that shares Junro's host, and notes in BLOCKS_FILE each time that its timer was held up.
const { createWriteStream } = require('node:fs');

const TICK_MS = 5;

function now() {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now(), cpu: (user + system) / 1000 };
}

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
