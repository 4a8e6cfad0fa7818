import { t } from '@vscode/l10n';
import { type Base, currentBase } from '../../app/landing/base';
import { patchOf } from '../../app/landing/diff';
import { waitUntil } from '../../app/runs/wait';
import type { Board } from '../../core/board/board';
import { liveRunOf, liveRuns } from '../../core/run/lifecycle';
import type { Cause, Run } from '../../core/run/run';
import type { Setback } from '../../core/run/stages';
import { branchRef } from '../../git/card-refs';
import { cardFolder, CardWorktree, retireCardWorktree } from '../../git/card-worktree';
import { changesBetween, fileAt } from '../../git/diff';
import { git } from '../../git/git';
import { landedCommit, moveLanded } from '../../git/landed';
import { copyIncluded, inScratch } from '../../git/worktrees';
import { type Failure, failingIn, runChecks, runCommand, runSetup } from '../commands';
import { type Job, logStep, updateRun } from '../job';
import type { Work, Workplace } from './workplace';

const DEPENDENCIES =
  /(^|\/)(package(-lock)?\.json|[\w-]+\.lock|pnpm-lock\.yaml|Cargo\.toml|go\.(mod|sum)|pyproject\.toml|requirements[\w.-]*\.txt|Gemfile)$/;

/** A new worktree whose set-up fails. No card can run until the person mends that. */
export class SetupFailed extends Error {
  constructor(readonly failure: Cause) {
    super(failure.detail);
  }
}

export class GitWorkplace implements Workplace {
  readonly folder: string;
  private worktree!: CardWorktree;
  private base!: Base;
  private readonly baseline = new Map<string, boolean>();

  constructor(private readonly job: Job) {
    this.folder = cardFolder(job.project.root, job.card.id);
  }

  async open(leftBehind: string[]): Promise<Setback | undefined> {
    const { job } = this;
    const { project, card, run } = job;
    const first = run.mode !== 'submitted' && !card.runs.some(({ id, edits }) => edits && id !== run.id);
    if (first) await retireCardWorktree(project.root, card.id);
    const others = liveRuns(await project.store.read()).filter((live) => live.run.id !== run.id);
    const stay =
      others.some((live) => live.run.edits && live.run.step !== 'preparing') || run.mode === 'submitted';
    const base = await currentBase(project, stay);
    this.worktree = await CardWorktree.open(project.root, card.id, base.commit, async (folder) => {
      const included = await copyIncluded(project.root, folder);
      const failure = await runSetup(job, folder);
      if (failure) throw new SetupFailed(failure);
      return included;
    });
    await this.worktree.keepPrivate(leftBehind);
    return this.moveOnto(base);
  }

  async look(): Promise<Work> {
    await this.worktree.unlock();
    const tree = await this.worktree.snapshot();
    const [changes, nested] = await Promise.all([
      changesBetween(this.job.project.root, this.base.commit, tree),
      this.worktree.nestedRepositories(),
    ]);
    return { fingerprint: tree, changes, nested };
  }

  texts(path: string): Promise<[string, string]> {
    const { root } = this.job.project;
    return Promise.all([
      fileAt(root, this.base.commit, path),
      fileAt(root, branchRef(this.job.card.id), path),
    ]);
  }

  commit(): Promise<string> {
    return this.worktree.head();
  }

  patch(): Promise<string> {
    return patchOf(this.job.project, { from: this.base.commit, to: branchRef(this.job.card.id) });
  }

  failsWithOnly(paths: string[]): Promise<boolean | undefined> {
    const { job } = this;
    return inScratch(job.project.root, this.base.commit, async (folder) => {
      await copyIncluded(job.project.root, folder);
      if (job.config.setup && (await runCommand(job, folder, job.config.setup, true)) !== undefined)
        return undefined;
      const take = ['checkout', branchRef(job.card.id), '--pathspec-from-file=-', '--pathspec-file-nul'];
      await git(folder, take, { input: paths.map((path) => `:(literal)${path}`).join('\0') });
      return (await failingIn(job, folder, Object.values(job.config.checks))).length > 0;
    });
  }

  async save({ changes, nested = [] }: Work): Promise<Setback | undefined> {
    const files = await this.worktree.unresolved();
    if (files.length > 0) return { kind: 'conflict', files };
    // Of a repository that the agent made, git would commit a pointer and none of the files.
    const made = nested.flatMap(({ path, added }) => (added ? path : []));
    if (made.length > 0 && !changes.some(({ path }) => path === '.gitmodules')) {
      await this.worktree.unstage(made);
      const detail = t(
        'These folders are git repositories of their own. Remove .git from: {0}',
        made.join(', '),
      );
      return { kind: 'commit', detail };
    }
    const { card, run } = this.job;
    const message = [card.title, run.summary, `Junro-Card: ${card.id}`].filter(Boolean).join('\n\n');
    const complaint = await this.worktree.commit(message.replaceAll('\0', ''));
    return complaint === undefined ? undefined : { kind: 'commit', detail: complaint.slice(-4000) };
  }

  async check(): Promise<Failure[]> {
    try {
      return await runChecks(this.job, this.folder);
    } finally {
      await this.worktree.tidy();
    }
  }

  /** Found out only after a failure, so that a card that passes never pays for it. */
  async failedBefore(commands: string[]): Promise<string[]> {
    const { job, base } = this;
    const passedThere = ({ commit, checks }: Run): boolean =>
      commit === base.commit &&
      Object.keys(job.config.checks).every((name) => checks?.some((c) => c.name === name && c.passed));
    if ((await job.project.store.read()).cards.some((card) => card.runs.some(passedThere))) return [];
    const unknown = commands.filter((command) => !this.baseline.has(command));
    if (unknown.length > 0) {
      const failing = await inScratch(job.project.root, base.commit, async (folder) => {
        await copyIncluded(job.project.root, folder);
        if (job.config.setup) await runCommand(job, folder, job.config.setup, true);
        return failingIn(job, folder, unknown);
      });
      for (const command of unknown) this.baseline.set(command, failing.includes(command));
    }
    return commands.filter((command) => this.baseline.get(command));
  }

  async land(recheck: () => Promise<Setback | undefined>): Promise<Setback | undefined> {
    const { job } = this;
    const { root } = job.project;
    await takeLandingTurn(job);
    // Once, unless the person moves their branch or reverts a card while the checks run.
    for (;;) {
      if ((await landedCommit(root)) !== this.base.landed) {
        const obstacle =
          (await this.moveOnto(await currentBase(job.project, true))) ??
          (await this.save(await this.look())) ??
          (await recheck());
        if (obstacle) return obstacle;
      }
      const commit = await this.worktree.head();
      await updateRun(job, { commit });
      job.signal.throwIfAborted();
      if (await moveLanded(root, this.base.landed, commit)) return undefined;
    }
  }

  private async moveOnto(base: Base): Promise<Setback | undefined> {
    const from = await this.worktree.base();
    this.base = base;
    if (from === base.commit) return undefined;
    this.baseline.clear();
    await this.worktree.snapshot();
    const arriving = (await changesBetween(this.job.project.root, from, base.commit)).map(({ path }) => path);
    const files = await this.worktree.moveOnto(base.commit, arriving);
    const conflict: Setback | undefined = files.length > 0 ? { kind: 'conflict', files } : undefined;
    if (!arriving.some((path) => DEPENDENCIES.test(path))) return conflict;
    const failure = await runSetup(this.job, this.folder);
    await this.worktree.afterSetup();
    return conflict ?? failure;
  }
}

/** One run lands at a time. The turn is nothing but that run's step, so it ends with the run, however that ends. */
async function takeLandingTurn(job: Job): Promise<void> {
  const isFree = (board: Board): boolean => !liveRuns(board).some(({ run }) => run.step === 'landing');
  const take = (board: Board): Run => {
    const step = isFree(board) ? 'landing' : 'queued';
    return Object.assign(liveRunOf(board, job.run.id).run, { step });
  };
  for (let first = true; ; first = false) {
    job.run = await job.project.store.update(take);
    if (job.run.step === 'landing') return logStep(job, 'landing');
    if (first) logStep(job, 'queued');
    await waitUntil(job.project, isFree, job.signal);
    job.signal.throwIfAborted();
  }
}
