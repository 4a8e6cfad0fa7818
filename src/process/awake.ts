import { createServer } from 'node:net';
import { parse } from 'node:path';
import { platform } from './platform';
import type { Platform } from './platform/platform';
import { capture, startTied } from './spawn';
import { TREE_VARIABLE } from './tree';

export type LetGo = () => void;

const TURN_MS = 2000;
const TRIAL_MS = 15_000;

/**
 * Keeps the machine awake until it is let go, or this process ends in any way. Where the system's program is missing
 * or refuses, nothing happens. It never keeps this process from exiting.
 */
export function holdAwake(system: Platform = platform): LetGo {
  // The program is no part of a run, and must not keep a folder in use.
  const launch = { cwd: parse(process.execPath).root, env: { [TREE_VARIABLE]: undefined } };
  const hold = (): LetGo => {
    const ties = system.awakeCommands(process.env).map((argv) => startTied(argv, launch));
    return () => ties.forEach((untie) => untie());
  };
  return system.awakeAddress ? inTurn(system.awakeAddress, hold) : hold();
}

/** What the system's program says against it, or undefined if the machine can be kept awake. */
export async function whyNotAwake(): Promise<string | undefined> {
  const complaints = await Promise.all(
    platform.awakeCommands(process.env, true).map((argv) =>
      capture(argv, { timeout: TRIAL_MS }).then(
        ({ code, stderr }) => code !== 0 && `${argv[0]}: ${stderr.trim() || code}`,
        (error: NodeJS.ErrnoException) => `${argv[0]}: ${error.code}`,
      ),
    ),
  );
  return complaints.every(Boolean) ? complaints.join('; ') : undefined;
}

/** Only one process can listen at an address, and the system frees it however that process ends. */
function inTurn(address: string, hold: () => LetGo): LetGo {
  let letGo: LetGo | undefined;
  const server = createServer((socket) => socket.destroy()).unref();
  const retry = setInterval(() => server.listen(address), TURN_MS).unref();
  server.on('error', () => undefined);
  server.once('listening', () => {
    clearInterval(retry);
    if (server.listening) letGo = hold();
  });
  server.listen(address);
  return () => {
    clearInterval(retry);
    server.close();
    letGo?.();
  };
}
