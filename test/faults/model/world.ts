import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../../src/app/project';
import { refusalOf } from '../../../src/core/refusal';
import { DIST, makeRepo } from '../../integration/support/repo';
import { diceFor } from './dice';
import { Model } from './model';

export const HEADINGS = ['one', 'two', 'three'];

const BREAKDOWNS = ['git-failed', 'apply-cut-short', 'apply-left-half'];

const FILES = {
  '.gitignore': '*.local\n',
  'notes.txt': HEADINGS.map((heading) => `# ${heading}\n\nAbout ${heading}.\n\n`).join(''),
  'logo.bin': '\0logo',
};

/** One sequence's repository, with its model, its dice and its live runs. */
export async function makeWorld(seed, onFinished) {
  const config = {
    checks: { test: `sh "${join(__dirname, 'check.sh')}"` },
    agents: { test: { command: ['sh', join(__dirname, 'agent.sh')] } },
  };
  const repo = makeRepo({ config, files: FILES, onFinished });
  const env = { ...repo.env, STAGE: repo.stage, MODEL: __dirname, REAL_PATH: repo.env.PATH };
  const own = process.env;

  /** Use cases run in this process, and what they start must see the repository's environment and nothing else. */
  async function inProcess(useCase, more = {}) {
    process.env = { ...env, ...more };
    try {
      await useCase(await openProject(repo.root, DIST));
      return 'done';
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      // No fault is aimed at this process, so this would be something left over from an earlier one.
      if (BREAKDOWNS.includes(refusal.kind) || /\.lock'/.test(refusal.detail))
        throw new Error(`A command that met no fault broke down: ${JSON.stringify(refusal)}`, {
          cause: error,
        });
      return `refused (${refusal.kind})`;
    } finally {
      process.env = own;
    }
  }

  const sh = (script, cwd = repo.root) =>
    spawnSync('sh', ['-c', `. "$MODEL/shared.sh"; ${script}`], { cwd, env, maxBuffer: 1 << 28 });
  const cards = () => (existsSync(repo.boardFile) ? repo.board().cards : []);
  return {
    repo,
    env,
    sh,
    inProcess,
    cards,
    card: (id) => cards().find((card) => card.id === id),
    staged: (name) => join(repo.stage, name),
    dice: diceFor(seed),
    model: new Model(repo.stage),
    /** By card, the runs that wait at a gate. */
    held: new Map(),
    /** The train that the sequence has had, if any. */
    train: undefined,
    steps: [],
    /** The files of a commit, one after another. */
    contentOf: (commit) => sh(`git archive ${commit}`).stdout,
    /** Runs the check on a fresh copy of a commit. */
    passes: (commit) =>
      sh(
        `copy=$(mktemp -d "$STAGE/copy.XXXXXX") && git archive -o "$copy.tar" ${commit} && cd "$copy" &&
        tar -xf "$copy.tar" && . "$MODEL/check.sh"`,
      ).status === 0,
  };
}

/** The contents of every file under a folder, apart from git's own and the checks' throwaway copies. */
export function contentsUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== '.git' && !name.startsWith('junro-check-'))
    .flatMap((entry) =>
      entry.isDirectory()
        ? contentsUnder(join(folder, entry.name))
        : [readFileSync(join(folder, entry.name))],
    );
}
