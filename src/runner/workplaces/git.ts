import { t } from '@vscode/l10n';
import { checkCommit, type Checked } from '../../app/checking/checks';
import { runCommand } from '../../app/checking/commands';
import { setUp } from '../../app/checking/setup';
import { isSetUpForOtherPort, notePort } from '../../app/checking/setup-port';
import { type Base, currentBase } from '../../app/landing/base';
import { patchOf } from '../../app/landing/diff';
import { baseWithOthersCommits } from '../../app/sync/borrow';
import { isDependencyFile } from '../../core/review/flags';
import { liveRuns } from '../../core/run/lifecycle';
import { type Cause, landedRuns, type Run, startsAgents } from '../../core/run/run';
import type { Setback } from '../../core/run/stages';
import { cardFolder, retireCardWorktree } from '../../git/card-folder';
import { CardWorktree } from '../../git/card-worktree';
import { changesBetween, fileAt, pathsBetween } from '../../git/diff';
import { cardsIn, commitsIn } from '../../git/history';
import { applyChange, commitWithOnly } from '../../git/merge';
import { copyIncluded, includedFiles } from '../../git/worktrees';
import { addFlag, deferUpdate, FILES_KEPT, type Job, showStep } from '../job';
import { landCommit } from '../landing';
import { makeCommit } from '../make-commit';
import { screen } from '../screening';
import type { Work, Workplace } from './workplace';

const MOST_CARDS_NAMED = 5;

/** A new worktree whose set-up fails. No card can run until the person mends that. */
export class SetupFailed extends Error {
  constructor(readonly failure: Cause) {
    super(failure.detail);
  }
}

/** The author writes in the card's worktree. Everything after that is done with the commit, away from it. */
export class GitWorkplace implements Workplace {
  readonly folder: string;
  commit = '';
  worktree!: CardWorktree;
  private readonly root: string;
  /** What `commit` is on, or is to be on. The worktree may still be on an older one. */
  private base!: Base;
  private checkMs = 0;
  private readonly failingOn = new Map<string, string[]>();

  constructor(private readonly job: Job) {
    this.root = job.project.root;
    this.folder = cardFolder(this.root, job.card.id);
  }

  async open(leftBehind: string[]): Promise<void> {
    const { job, root } = this;
    const { card, run } = job;
    const first = run.mode !== 'submitted' && !card.runs.some(({ id, edits }) => edits && id !== run.id);
    if (first) await retireCardWorktree(root, card.id);
    const others = liveRuns(await job.project.store.read()).filter((live) => live.run.id !== run.id);
    const stay =
      others.some((live) => live.run.edits && live.run.stage !== 'prepare') || run.mode === 'submitted';
    this.base = await baseWithOthersCommits(job, card, stay);
    const setUpNew = async (folder: string, commit: string): Promise<void> => {
      if (job.config.setup) await showStep(job, 'setup');
      const failure = await setUp(job, folder, commit, false);
      if (failure) throw new SetupFailed(failure);
    };
    // For a run on an engine, the folder only holds the work.
    this.worktree = await CardWorktree.open(
      root,
      card.id,
      this.base.commit,
      job.engine ? undefined : setUpNew,
    );
    if (job.engine) await this.worktree.noteLacksSetup(true);
    await this.worktree.noteLeftBehind(leftBehind);
    // A runner that was killed just after landing has not said so to the worktree.
    await this.worktree.markLanded(
      card.runs.findLast(({ outcome, setAside }) => outcome === 'landed' && !setAside)?.saved,
    );
  }

  async catchUp(): Promise<Setback | undefined> {
    const { job, worktree } = this;
    const from = await worktree.base();
    const moved = from !== this.base.commit;
    const files = moved ? await worktree.moveOnto(this.base.commit) : [];
    const conflict = files.length > 0 ? await this.withCards({ kind: 'conflict', files }, from) : undefined;
    // In a folder where the person may be typing, there is no telling their edits from the set-up's.
    const failure = job.engine || job.run.mode === 'submitted' ? undefined : await this.setUpAgain(from);
    return conflict ?? failure;
  }

  /** Runs the set-up in the author's folder, if what it made there no longer fits. The folder was on the base `from`. */
  private async setUpAgain(from: string): Promise<Setback | undefined> {
    const { job, root, folder, worktree } = this;
    const { lacksSetup } = worktree;
    if (lacksSetup)
      await worktree.withoutWork(async () => copyIncluded(root, folder, await includedFiles(root)));
    const command = job.config.setup;
    if (command && (lacksSetup || (await this.isSetupOutdated(from)))) {
      const detail = await worktree.withoutWork(() => runCommand(job, folder, command));
      if (detail !== undefined) return { kind: 'setup', command, detail };
      await notePort(job, folder);
    }
    if (lacksSetup) await worktree.noteLacksSetup(false);
    return undefined;
  }

  private async isSetupOutdated(from: string): Promise<boolean> {
    const changed = from === this.base.commit ? [] : await pathsBetween(this.root, from, this.base.commit);
    return changed.some(isDependencyFile) || isSetUpForOtherPort(this.job, this.folder);
  }

  async explain(setback: Setback): Promise<Setback> {
    if (setback.kind === 'conflict') return this.withCards(setback, await this.worktree.base());
    if (setback.kind !== 'checks' && setback.kind !== 'already-failing') return setback;
    // The checks have not seen these, which is why they may pass for the author and fail here.
    const files = (await this.worktree.unsavedFiles()).slice(0, FILES_KEPT);
    const named = await this.withCards(setback, await this.worktree.base());
    return files.length > 0 ? { ...named, files } : named;
  }

  async look(): Promise<Work> {
    const { worktree } = this;
    // A lock in the person's folder may be that of a git which they are running.
    if (startsAgents(this.job.run)) await worktree.unlock();
    const tree = await worktree.collect();
    const [changes, nested] = await Promise.all([
      worktree.base().then((base) => changesBetween(this.root, base, tree)),
      worktree.nestedRepositories(),
    ]);
    return { fingerprint: tree, changes, nested };
  }

  async save(work: Work): Promise<Setback | undefined> {
    const { job, root, worktree } = this;
    const [from, ownMessage] = await Promise.all([worktree.base(), worktree.ownMessage()]);
    const setback = await this.objectionTo(work, from);
    if (setback) return setback;
    const saved = await worktree.save(work.fingerprint, job.card.id);

    // A conflict is found here, before a review has been paid for.
    this.base = await currentBase(job, true);
    const { tree, conflicts } =
      from === this.base.commit
        ? { tree: work.fingerprint, conflicts: [] }
        : await applyChange(root, from, saved, this.base.commit);
    if (conflicts.length > 0) return { kind: 'conflict', files: conflicts };
    const made = await makeCommit(job, tree, this.base.commit, ownMessage);
    if (typeof made !== 'string') return made;
    this.commit = made;
    deferUpdate(job, { saved });
    return undefined;
  }

  /** Why these files are not to be committed as they are. */
  private async objectionTo(
    { fingerprint: tree, changes, nested = [] }: Work,
    base: string,
  ): Promise<Setback | undefined> {
    const { worktree, job } = this;
    const files = await worktree.unresolved(tree);
    if (files.length > 0) return { kind: 'conflict', files };
    const clones = nested.flatMap(({ path, added }) => (added ? path : []));
    if (clones.length > 0 && !changes.some(({ path }) => path === '.gitmodules')) {
      await worktree.unstage(clones);
      return {
        kind: 'commit',
        detail: t(
          'These folders are git repositories of their own. Remove .git from: {0}',
          clones.join(', '),
        ),
      };
    }
    // Accept passes over only what the person has been shown.
    const shown = job.run.mode === 'accepted' ? job.card.runs.flatMap(({ cause }) => cause ?? []) : [];
    const items = await worktree.leftAside(tree);
    if (!items.every((item) => shown.some((cause) => cause.items?.includes(item))))
      return { kind: 'left-aside', items };
    const unfit = job.run.mode === 'carried' ? [] : await screen(this.root, base, tree, changes);
    const isShown = ({ kind, path }: (typeof unfit)[number]): boolean =>
      shown.some((cause) => cause.unfit?.some((seen) => seen.kind === kind && seen.path === path));
    return unfit.every(isShown) ? undefined : { kind: 'unfit', unfit };
  }

  texts(path: string): Promise<[string, string]> {
    return Promise.all([fileAt(this.root, this.base.commit, path), fileAt(this.root, this.commit, path)]);
  }

  patch(): Promise<string> {
    return patchOf(this.job.project, { from: this.base.commit, to: this.commit });
  }

  async check(): Promise<Checked> {
    const start = performance.now();
    const checked = await checkCommit(this.job, this.commit);
    this.checkMs = performance.now() - start;
    await this.worktree.noteGenerated(checked.generated);
    return checked;
  }

  async failsWithOnly(paths: string[]): Promise<boolean | undefined> {
    const commit = await commitWithOnly(this.root, this.base.commit, this.commit, paths);
    // These checks are meant to fail, and their output would read as the card's failure.
    const log: Job['log'] = (entry) => void (entry.type === 'output' || this.job.log(entry));
    const [failure] = (await checkCommit({ ...this.job, log }, commit, 'tests-alone')).failures;
    return failure?.kind === 'setup' ? undefined : !!failure;
  }

  /** Found out only after a failure, so that a card that passes never pays for it. */
  async failingBefore(): Promise<string[]> {
    const { job, base, failingOn } = this;
    const passedThere = ({ commit, checks }: Run): boolean =>
      commit === base.commit &&
      Object.keys(job.config.checks).every((name) => checks?.some((c) => c.name === name && c.passed));
    if ((await job.project.store.read()).cards.some((card) => landedRuns(card).some(passedThere))) return [];
    const failing =
      failingOn.get(base.commit) ??
      (await checkCommit(job, base.commit, 'base')).failures.map(({ command }) => command);
    failingOn.set(base.commit, failing);
    return failing;
  }

  async land(recheck: () => Promise<Setback | undefined>): Promise<Setback | undefined> {
    const { job, worktree } = this;
    const setback = await landCommit(job, this.commit, this.base, this.checkMs, (commit, base) => {
      [this.commit, this.base] = [commit, base];
      return commit ? recheck() : Promise.resolve(undefined);
    });
    if (setback) return setback;
    await worktree.markLanded(job.run.saved);
    const later = await pathsBetween(this.root, await worktree.base(), await worktree.snapshot());
    await addFlag(job, { kind: 'later-edits', items: later, folder: this.folder });
    const folder = later.length > 0 ? this.folder : worktree.keptFolder;
    await addFlag(job, { kind: 'kept', items: await worktree.unsavedFiles(), folder });
    return undefined;
  }

  /** Names the cards that have landed since the author's base: for a conflict, those that changed its files. */
  private async withCards(setback: Setback, from: string): Promise<Setback> {
    if (from === this.base.commit) return setback;
    const paths = setback.kind === 'conflict' ? (setback.files ?? []) : undefined;
    const cards = cardsIn(
      await commitsIn(this.root, [this.base.commit, `^${from}`], paths?.slice(0, FILES_KEPT)),
    );
    return cards.length > 0 ? { ...setback, cards: cards.slice(-MOST_CARDS_NAMED) } : setback;
  }
}
