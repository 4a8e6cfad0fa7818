// Runs a command, or else a shell, at the home of a new cluster. Home sees the folder in which this was started.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Cluster } from './cluster';
import { SYSTEM } from './machine';

async function main(argv: string[]): Promise<void> {
  const folder = process.env.INIT_CWD ?? process.cwd();
  const cluster = await Cluster.start({ folder, slurmCpus: 4 });
  const [program = '', ...args] = cluster.home.command(argv.length > 0 ? argv : ['bash'], folder);
  const env = { ...SYSTEM, HOME: '/root', TERM: process.env.TERM };
  const command = spawn(program, args, { env, stdio: 'inherit' });
  await once(command, 'exit').finally(() => cluster.stop());
  process.exitCode = command.exitCode ?? 1;
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
