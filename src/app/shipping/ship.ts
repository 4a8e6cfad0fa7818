import type { Pull } from '../../core/board/pull';
import { refusalOf, refuse } from '../../core/refusal';
import { pushBranch } from '../../git/remote-branches';
import {
  createPullRequest,
  editPullRequest,
  findPullRequest,
  type PullRequest,
  type Repositories,
} from '../../github/pulls';
import { withLock } from '../../process/lock';
import { type CommandContext, contextFor, lockFolder, type Watcher } from '../checking/commands';
import type { Project } from '../project';
import { sweep } from '../runs/sweep';
import { wordError } from '../wording/refusal';
import { checkSeries } from './carry';
import { type Text, textFor } from './pull-text';
import { prepareShipment, type Request, type Shipment } from './shipment';

export interface Options extends Request, Watcher {
  draft?: boolean;
  /** Stops before the push. */
  dryRun?: boolean;
  /** Is shown what will be pushed, before the checks. To call it off, it aborts the signal. */
  confirm?: (shipment: Shipment) => Promise<{ draft: boolean }>;
}

export interface Shipped extends Shipment {
  text: Text;
}

/** Carries cards onto the remote's base, checks them, pushes them, and opens or updates their pull request. */
export async function ship(project: Project, options: Options): Promise<Shipped> {
  if (!project.git) refuse({ kind: 'needs-git' });
  const context = await contextFor(project, options);
  return withLock(lockFolder(project, 'ship'), context.signal, async () => {
    const prepared = await prepareShipment(project, options, context.signal);
    const agreed = options.confirm ? await options.confirm(prepared) : { draft: !!options.draft };
    context.signal.throwIfAborted();
    const shipment = await checked(context, prepared, agreed.draft);
    const { pull, destination } = shipment;
    const { github } = destination.remotes;
    if (!options.dryRun) await push(context, shipment);
    if (!options.dryRun && typeof github !== 'string')
      return publish(project, shipment, github, agreed.draft);
    return {
      ...shipment,
      text: await textFor(project.root, shipment, pull, destination.onGitHub.get(pull.branch)),
    };
  });
}

async function checked(context: CommandContext, shipment: Shipment, draft: boolean): Promise<Shipment> {
  const { pull, ground, series } = shipment;
  if (series.commits.length === 0) return shipment;
  const verdict = await checkSeries(context, ground, series, draft).finally(() => sweep(context.project));
  return { ...shipment, pull: { ...pull, ...verdict } };
}

/** Writes only the fields that shipping owns, since a sync may have written others meanwhile. */
function record({ store }: Project, pull: Pull): Promise<void> {
  const { remote, branch, base, state, head, cards, runs, undone, checks, conflicts, pushing } = pull;
  const { number, url, title, written } = pull;
  const pushed = { remote, branch, base, state, head, cards, runs, undone, checks, conflicts, pushing };
  return store.update((board) => {
    const pulls = (board.pulls ??= []);
    const earlier = pulls.find((each) => each.branch === branch);
    if (earlier) Object.assign(earlier, pushed, { number, url, title, written });
    else pulls.push(pull);
  });
}

/** The pull request as it was before this shipment. */
const earlierOf = ({ destination, pull }: Shipment): Pull =>
  destination.pulls.find(({ branch }) => branch === pull.branch) ?? {
    remote: pull.remote,
    branch: pull.branch,
    base: pull.base,
    state: 'open',
    cards: [],
    runs: [],
  };

async function push({ project, signal }: CommandContext, shipment: Shipment): Promise<void> {
  const { board, destination, pull, ground, series } = shipment;
  const { remote, branch, cards, runs, undone, checks, conflicts } = pull;
  signal.throwIfAborted();
  // The checks take a while, in which a card may have been undone.
  const now = await project.store.read();
  const undoneSince = series.commits.find(
    ({ step }) =>
      !step.undoes &&
      now.cards.some((card) => card.runs.some((run) => run.id === step.run.id && run.reverted)),
  );
  if (undoneSince) refuse({ kind: 'no-work-to-ship', id: undoneSince.step.card.id });
  const wasOpen = new Set(board.pulls?.flatMap((each) => (each.state === 'open' ? each.branch : [])));
  for (const ended of destination.pulls.filter((each) => each.state !== 'open' && wasOpen.has(each.branch)))
    await record(project, ended);

  if (series.commits.length > 0) {
    const pushing = { head: series.head, cards, runs, undone, checks, conflicts };
    await record(project, { ...earlierOf(shipment), pushing });
    await pushBranch(project.root, { remote, branch, from: ground.branch?.tip, to: series.head }, signal);
  }
  await record(project, pull);
}

async function publish(
  project: Project,
  shipment: Shipment,
  github: Repositories,
  draft: boolean,
): Promise<Shipped> {
  const { pull } = shipment;
  const explained = (error: unknown): never => {
    if (!refusalOf(error)) throw error;
    return refuse({ kind: 'pushed-only', branch: pull.branch, why: wordError(error) });
  };
  // It is read again, since a person may have edited or merged it while the checks ran.
  const found = await findPullRequest(github, { ...pull, head: undefined }).catch(explained);
  if (found && found.state !== 'open') {
    await record(project, { ...earlierOf(shipment), state: found.state });
    refuse({ kind: 'pull-ended', url: found.url });
  }
  const text = await textFor(project.root, shipment, pull, found);
  const { title, body, written, ownsTitle } = text;
  const writing = found
    ? edit(github, found, text)
    : createPullRequest(github, { branch: pull.branch, base: pull.base, title, body, draft });
  const { number, url } = await writing.catch(explained);
  const published = { ...pull, number, url, written, title: ownsTitle ? title : pull.title };
  await record(project, published);
  return { ...shipment, pull: published, text };
}

async function edit(github: Repositories, current: PullRequest, { title, body }: Text): Promise<PullRequest> {
  const changes = { ...(title !== current.title && { title }), ...(body !== current.body && { body }) };
  return Object.keys(changes).length > 0 ? editPullRequest(github, current.number, changes) : current;
}
