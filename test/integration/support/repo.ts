import { execFile, execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export const DIST = resolve(__dirname, '../../../dist');
export const AGENT = join(__dirname, 'agent.cjs');

/** Fails while any file in the project's top folder holds the word BAD. */
const CHECK = `const fs = require('node:fs');
const bad = fs.readdirSync('.').filter((f) => f.endsWith('.txt') && fs.readFileSync(f, 'utf8').includes('BAD'));
if (bad.length > 0) { console.log('bad word in ' + bad); process.exit(1); }
`;

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/**
 * A real repository with one commit, a check and the scripted agent `test`, driven through the built CLI.
 * It has a HOME of its own, and is removed with whatever runs in it when the test ends.
 */
export function makeRepo({
  config = {},
  files = {},
  git: inGit = true,
  commit = true,
  name = 'shop',
  onFinished = onTestFinished,
} = {}) {
  const stage = realpathSync.native(mkdtempSync(join(tmpdir(), 'junro-test-')));
  const root = join(stage, name);
  const { PATH, SystemRoot, ComSpec, PATHEXT, TEMP } = process.env;
  const env = {
    PATH,
    SystemRoot,
    ComSpec,
    PATHEXT,
    TEMP,
    HOME: stage,
    USERPROFILE: stage,
    GIT_CONFIG_NOSYSTEM: '1',
    JUNRO_STAY_AWAKE: '0',
  };

  const cli = (args, options = {}) =>
    new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
      const how = { cwd: options.cwd ?? repo.root, env: { ...env, ...options.env }, maxBuffer: 1 << 28 };
      const [program, ...rest] = repo.commandFor(args);
      const child = execFile(program, rest, how, (error, stdout, stderr) =>
        done({ code: error ? (error.code ?? -1) : 0, stdout, stderr }),
      );
      child.stdin.end(options.input);
    });

  const repo = {
    root,
    stage,
    env,
    cli,
    commandFor: (args) => [process.execPath, join(DIST, 'cli.js'), ...args],
    onFinished,
    boardFile: inGit ? join(root, '.git/junro/cards.json') : join(root, '.junro/board/cards.json'),
    board: () => JSON.parse(readFileSync(repo.boardFile, 'utf8')),
    worktree: (id) => join(`${repo.root}.worktrees`, `junro-${id}`),
    git: (...args) =>
      execFileSync('git', args, { cwd: repo.root, env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    read: (file) => readFileSync(resolve(repo.root, file), 'utf8'),
    has: (file) => existsSync(resolve(repo.root, file)),
    write(file, text) {
      mkdirSync(dirname(resolve(repo.root, file)), { recursive: true });
      writeFileSync(resolve(repo.root, file), text);
    },
    commit(file, text) {
      repo.write(file, text);
      repo.git('add', file);
      repo.git('commit', '-m', `Change ${file}`);
    },
    landedFiles: () => repo.git('ls-tree', '-r', '--name-only', 'junro/landed').split('\n'),
    /** The JSON answer of a command that must succeed. */
    async junro(...args) {
      const { code, stdout, stderr } = await cli([...args, '--json']);
      if (code !== 0) throw new Error(`junro ${args.join(' ')} exited with ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Adds a build card and returns its id. `does` is what its agent runs: see agent.cjs. */
    async add(title, { does = undefined, after = [], workflow = 'build', body = '' } = {}) {
      const { id } = await repo.junro(
        'add',
        title,
        '--workflow',
        workflow,
        '--after',
        after.join(','),
        '--body',
        body,
      );
      if (does !== undefined) repo.script(id, does);
      return id;
    },
    script: (id, does) => writeFileSync(join(stage, `${id}.script`), does),
    /** What the card's reviewer runs. Without one, it passes everything. */
    reviewer: (id, does) => repo.script(`${id}.review`, does),
    reviews: (id) => repo.sessions(`${id}.review`),
    run: (...args) => repo.junro('run', '--agent', 'test', ...args),
    show: (id) => repo.junro('show', id),
    lastRun: async (id) => (await repo.show(id)).runs.at(-1),
    /** Each time the card's agent started: its brief, folder, pid and the files that it found. */
    sessions: (id) =>
      repo.has(join(stage, `${id}.sessions`))
        ? repo
            .read(join(stage, `${id}.sessions`))
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [],
    signal: (name) => writeFileSync(join(stage, `${name}.signal`), ''),
    signalled: (name) => eventually(() => readFileSync(join(stage, `${name}.signal`))),
  };

  const agents = { test: { command: [process.execPath, AGENT, stage] }, ...config.agents };
  const all = {
    'check.js': CHECK,
    '.junro/config.json': JSON.stringify({ checks: { test: 'node check.js' }, ...config, agents }),
    ...files,
  };
  for (const [file, text] of Object.entries(all)) repo.write(file, text);
  writeFileSync(join(stage, '.gitconfig'), '[user]\nname = Test\nemail = test@example.com\n');
  if (inGit) repo.git('init', '--initial-branch=main');
  if (inGit && commit) {
    repo.git('add', '--all');
    repo.git('commit', '-m', 'Start');
  }

  onFinished(async () => {
    if (existsSync(repo.boardFile) && /"running"|"on":true/.test(readFileSync(repo.boardFile, 'utf8')))
      await cli(['stop']);
    // A runner tidies up for a moment after its run has ended.
    await eventually(() => rmSync(stage, { recursive: true, force: true }));
  });
  return repo;
}
