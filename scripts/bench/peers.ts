import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { firstOnPath, PROJECT_ROOT, runQuietly, runVisibly } from '../programs';
import type { Figure } from './figures';

const PEERS = ['backlog.md@1.52.0', 'task-master-ai@0.43.1'];

/** The race is a process of its own, so that all the tools run in one namespace that has no network. */
export async function measurePeers(): Promise<Figure[]> {
  const race = [process.execPath, ...process.execArgv, join(__dirname, 'race.ts'), await obtainPeers()];
  const isolated = ['sh', join(PROJECT_ROOT, 'test', 'agents', 'isolated.sh')];
  const [program = '', ...args] = (await firstOnPath('unshare')) ? [...isolated, ...race] : race;
  return JSON.parse((await runQuietly(program, args)).stdout) as Figure[];
}

/** They are no dependencies of the project, so they go into the user's cache. Returns their `node_modules`. */
async function obtainPeers(): Promise<string> {
  const folder = join(homedir(), '.cache', 'junro', 'peers');
  const installed = join(folder, PEERS.join('+'));
  if (!existsSync(installed)) {
    await mkdir(folder, { recursive: true });
    const options = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    runVisibly('npm', ['install', ...options, ...PEERS], folder);
    await writeFile(installed, '');
  }
  return join(folder, 'node_modules');
}
