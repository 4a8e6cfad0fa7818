import { setTimeout as sleep } from 'node:timers/promises';
import { tests } from './list';
// Each file of tests is named here. They share one window, open on a fresh copy of the sample project.
import './activation';
import './sidebar';

const TIME_LIMIT_MS = 90_000;

/** Called by the editor, inside the extension host. */
export async function run(): Promise<void> {
  let failed = 0;
  for (const { name, body } of tests) {
    const late = sleep(TIME_LIMIT_MS, undefined, { ref: false }).then(() => {
      throw new Error('It did not finish in time.');
    });
    try {
      await Promise.race([body(), late]);
      console.log(`✓ ${name}`);
    } catch (error) {
      failed++;
      console.log(`✗ ${name}\n${error instanceof Error ? error.stack : error}`);
    }
  }
  if (failed > 0) throw new Error(`${failed} of ${tests.length} in-host tests failed.`);
}
