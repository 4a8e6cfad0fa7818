import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { endTree } from '../../src/process/tree';
import { isolatedEnvironment } from '../editor/environment';
import { PROJECT_ROOT } from '../programs';

export const DIST = join(PROJECT_ROOT, 'dist');
export const junro = (...args: string[]): string[] => [process.execPath, join(DIST, 'cli.js'), ...args];

export interface Finished {
  ms: number;
  stdout: string;
  timedOut: boolean;
}

interface RunOptions {
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
}

const bytesOf = (stream: Readable): Promise<Buffer[]> => stream.toArray() as Promise<Buffer[]>;

/** A temporary folder whose programs have a HOME of their own, and find no agent or key of this machine. */
export class Stage {
  private constructor(
    readonly folder: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  static async use<T>(work: (stage: Stage) => Promise<T>): Promise<T> {
    const folder = await realpath(await mkdtemp(join(tmpdir(), 'junro-bench-')));
    try {
      return await work(new Stage(folder, await isolatedEnvironment(folder)));
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    }
  }

  /** Times a whole process, read through a pipe as an agent would. It must succeed, or run out of time. */
  async run([program = '', ...args]: string[], cwd: string, options: RunOptions = {}): Promise<Finished> {
    const env = { ...this.env, ...options.env };
    const start = performance.now();
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: !!options.timeoutMs,
    });
    let timedOut = false;
    const giveUp = (): void => {
      timedOut = true;
      void endTree(this.folder, child.pid);
    };
    const timer = options.timeoutMs ? setTimeout(giveUp, options.timeoutMs) : undefined;
    const [stdout, stderr] = await Promise.all([
      bytesOf(child.stdout),
      bytesOf(child.stderr),
      once(child, 'close'),
    ]).finally(() => clearTimeout(timer));
    const ms = performance.now() - start;
    if (child.exitCode !== 0 && !timedOut)
      throw new Error(`${[program, ...args].join(' ')} failed:\n${stderr.join('')}`);
    return { ms, stdout: Buffer.concat(stdout).toString(), timedOut };
  }

  /** The most memory, in MB, that any process of `script` held while a command ran. */
  async peakMemory(script: 'cli.js' | 'runner.js', argv: string[], cwd: string): Promise<number> {
    const file = join(this.folder, 'peaks');
    await writeFile(file, '');
    const preload = JSON.stringify(join(__dirname, 'peak-memory.cjs'));
    const env = { NODE_OPTIONS: `--require ${preload}`, PEAKS_OF: script, PEAKS_FILE: file };
    await this.run(argv, cwd, { env });
    const peaks = (await readFile(file, 'utf8')).split('\n').filter(Boolean).map(Number);
    if (peaks.length === 0) throw new Error(`No ${script} process reported its memory.`);
    return (Math.max(...peaks) * 1024) / 1e6;
  }

  /** A new repository with one commit that holds `files`. */
  async repository(files: Record<string, string> = {}): Promise<string> {
    const root = join(await mkdtemp(join(this.folder, 'project-')), 'shop');
    for (const [name, text] of Object.entries({ 'README.md': '# Shop\n', ...files })) {
      await mkdir(dirname(join(root, name)), { recursive: true });
      await writeFile(join(root, name), text);
    }
    for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Start']])
      await this.run(['git', '-c', 'gc.auto=0', ...args], root);
    return root;
  }
}
