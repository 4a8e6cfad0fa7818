import { homedir } from 'node:os';
import { inert } from '../../app/wording/terminal';
import { wordError } from '../../app/wording/refusal';
import { sweepCaches } from '../../runner/work/cache';
import { serveJob } from '../../runner/work/serve';

/** It exits outright, because home may keep stdin open. */
export async function work({ sweep }: { sweep?: boolean }): Promise<void> {
  try {
    // A queue starts its jobs without a login, and an agent finds its sign-in by this.
    process.env.HOME ??= homedir();
    await (sweep ? sweepCaches(__dirname) : serveJob(__dirname));
  } catch (error) {
    process.stderr.write(`${inert(wordError(error))}\n`, () => process.exit(1));
    return;
  }
  process.exit(0);
}
