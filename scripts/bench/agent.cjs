// A custom agent that works for a set time, prints a set amount and writes one file. Usage: SECONDS MEGABYTES
const { once } = require('node:events');
const { writeFileSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const [seconds, megabytes] = process.argv.slice(2).map(Number);
const megabyte = `${'x'.repeat(99)}\n`.repeat(10_000);

async function work() {
  process.stdin.resume();
  for (let count = 0; count < megabytes; count++)
    if (!process.stdout.write(megabyte)) await once(process.stdout, 'drain');
  const talking = setInterval(
    () => console.log(`Still at work on the list, after ${performance.now()} ms.`),
    100,
  );
  await sleep(seconds * 1000 - performance.now());
  clearInterval(talking);
  // The file's text is the moment at which this process began.
  writeFileSync(`${process.env.JUNRO_CARD}.txt`, String(performance.timeOrigin));
  console.log('Finished.');
}

work();
