import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { runQuietly } from '../programs';

const NAMESPACES = ['--net', '--mount', '--pid', '--uts', '--ipc'];
export const SYSTEM = { PATH: '/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' };

/** From /proc/PID/stat, in seconds: the user and system time of a process, then those of its ended children. */
export function cpuTimesIn(stat: string): number[] {
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields.slice(11, 15).map((ticks) => Number(ticks) / 100);
}

/** A machine with its own network, files and processes: see boot.sh. It ends when this process does. */
export class Machine {
  private constructor(
    readonly name: string,
    /** Its first process, as this process knows it. */
    readonly pid: number,
    private readonly holder: ChildProcess,
    private readonly ended: Promise<unknown>,
  ) {}

  /** `shared` is a folder that the machine sees at the same path. */
  static async boot(name: string, shared = ''): Promise<Machine> {
    const boot = ['bash', join(__dirname, 'boot.sh'), name, process.execPath, shared];
    const holder = spawn('unshare', [...NAMESPACES, '--kill-child', ...boot], {
      env: SYSTEM,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const ended = once(holder, 'exit');
    const pid = await Promise.race([once(holder.stdout, 'data').then(Number), ended.then(() => undefined)]);
    if (!pid) throw new Error(`${name} did not start. The cluster needs Debian or the like, and root.`);
    return new Machine(name, pid, holder, ended);
  }

  /** The argv that runs a command on this machine. */
  command(argv: string[], cwd = '/root'): string[] {
    const enter = ['/usr/bin/nsenter', `--target=${this.pid}`, ...NAMESPACES];
    return [...enter, '/usr/bin/env', `--chdir=${cwd}`, ...argv];
  }

  /** The output of a command that must succeed. */
  async run(...argv: string[]): Promise<string> {
    const [program = '', ...args] = this.command(argv);
    return (await runQuietly(program, args, { env: { ...SYSTEM, HOME: '/root' } })).stdout;
  }

  /** Where this process finds one of the machine's files. */
  path(file: string): string {
    return join(`/proc/${this.pid}/root`, file);
  }

  read(file: string): Promise<string> {
    return readFile(this.path(file), 'utf8');
  }

  async write(file: string, content: string | Buffer, mode = 0o600): Promise<void> {
    await mkdir(dirname(this.path(file)), { recursive: true });
    await writeFile(this.path(file), content, { mode });
  }

  /** Each live process, with the pid that it has on the machine. */
  async processes(): Promise<{ pid: number; command: string }[]> {
    const all = (await this.pids()).map(async (pid) => {
      const argv = await this.read(`/proc/${pid}/cmdline`).catch(() => '');
      return { pid, command: argv.replaceAll('\0', ' ').trim() };
    });
    return (await Promise.all(all)).filter(({ command }) => command);
  }

  /** The CPU time that its processes have used, those that have ended too. A `command` counts for its caller instead. */
  async cpuSeconds(): Promise<number> {
    const stats = (await this.pids()).map((pid) => this.read(`/proc/${pid}/stat`).then(cpuTimesIn, () => []));
    return (await Promise.all(stats)).flat().reduce((sum, seconds) => sum + seconds, 0);
  }

  async powerOff(): Promise<void> {
    this.holder.stdin?.end();
    await this.ended;
  }

  private async pids(): Promise<number[]> {
    return (await readdir(this.path('/proc'))).map(Number).filter((pid) => pid > 0);
  }
}
