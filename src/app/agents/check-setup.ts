import { access, constants, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { agentNames } from '../../agents/registry';
import type { Board } from '../../core/board/board';
import { grouped, loopOn } from '../../core/board/groups';
import { refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { findWorkflow } from '../../core/workflow/find';
import { git } from '../../git/git';
import { isMarker, untrackedEntries } from '../../git/untracked';
import { whyNotAwake } from '../../process/awake';
import { checkCommands, Config, loadConfig } from '../config/config';
import { proposeConfig } from '../config/propose-config';
import { loadWorkflows } from '../config/workflows';
import { inBatches } from '../in-batches';
import { landedStateOf } from '../landing/landed-state';
import type { Project } from '../project';
import { obstaclesInGit } from '../runs/obstacles';
import { requireWorkable } from '../runs/preflight';
import { wantsAwake } from '../runs/stay-awake';
import { wordLoop } from '../wording/board';
import { wordNotifyFailure } from '../wording/notices';
import { wordRefusal } from '../wording/refusal';
import { checkAgent } from './check-agent';
import { checkEngine } from './check-engine';
import { checkGit } from './check-git';
import { checkGitHub } from './check-github';
import { checkNode } from './check-node';
import { type Finding, findingOn, type Verdict } from './finding';
import { agentsInUse } from './in-use';

/** Where the findings will be read. Advice names the commands of that place. */
type Reader = 'terminal' | 'editor';

/** Changes nothing and calls no model. The problems that it finds are the refusals that sending a card would meet. */
export async function checkSetup(
  project: Project,
  { agent, fallback = [], engine }: Pick<RunChoices, 'agent' | 'fallback' | 'engine'>,
  reader: Reader,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const { root } = project;
  const config = await loadConfig(root).catch(() => undefined);
  const { agents } = config ?? Config.parse({});
  const awake = await wantsAwake(project);
  const needed = await agentsInUse(project, [agent, ...fallback]);
  const names = [...new Set([...needed, ...agentNames(agents)])];
  const findings = await Promise.all([
    findingOn('git', () => checkGit(project)),
    findingOn('Node.js', checkNode),
    findingOn(t('Repository'), () => repository(project)),
    findingOn(t('Board'), () => board(project)),
    findingOn(t('Configuration'), () => loadConfig(root).then(() => t('No mistakes were found.'))),
    ...(config ? [findingOn(t('Checks'), () => checks(project, config, reader))] : []),
    ...(config?.notify ? [findingOn('notify', () => notifyCommand(project))] : []),
    findingOn(t('Workflows'), async () => (await loadWorkflows(root)).map(({ name }) => name).join(', ')),
    ...(awake ? [findingOn(t('Sleep'), sleep)] : []),
    ...(engine
      ? [config ? checkEngine(project, engine, [...needed], signal) : []]
      : names.map((name) => findingOn(name, () => checkAgent(root, agents, name, needed.has(name))))),
    checkGitHub(project),
  ]);
  // Ctrl+C also ends git and the agents, which then look broken.
  signal?.throwIfAborted();
  return findings.flat();
}

async function sleep(): Promise<Verdict> {
  const reason = await whyNotAwake();
  return reason
    ? {
        note: t(
          'Junro cannot keep this machine awake ({0}). If it sleeps when idle, turn that off for the night.',
          reason,
        ),
      }
    : t('The machine is kept awake while cards run or wait. Closing its lid may still put it to sleep.');
}

async function repository(project: Project): Promise<Verdict> {
  const { root, store } = project;
  if (!project.git) {
    return {
      note: t(
        'This folder is not a git repository, so agents change it directly, one at a time. Run "git init" and commit to work in parallel.',
      ),
    };
  }
  await requireWorkable(project, true);
  const { branch, pending } = await landedStateOf(project, await store.read().catch(() => ({})));
  const identity = (await git(root, ['var', 'GIT_AUTHOR_IDENT'])).replace(/>.*/, '>');
  return pending.length > 0
    ? { note: t('Landed work is not in {0} yet. Apply brings it in (junro apply).', branch) }
    : t('Work starts from {0}, and is committed as {1}.', branch, identity);
}

async function board(project: Project): Promise<Verdict> {
  const { store } = project;
  const now = await store.read();
  if (now.revision === 0) return t('There are no cards yet.');
  await access(store.folder, constants.W_OK).catch(({ code = '' }: NodeJS.ErrnoException) =>
    refuse({ kind: 'store-unwritable', file: store.file, code }),
  );
  const loop = loopOn(now);
  if (loop) return { note: wordLoop(loop) };
  const [obstacle, ...more] = await obstaclesOn(project, now).catch(() => []);
  if (obstacle) return { note: [obstacle, ...more].join(' ') };
  const stuck = grouped(now).missing.map(({ card }) => card.id);
  return stuck.length > 0
    ? { note: t('These cards wait for a deleted one. Edit their prerequisites: {0}', stuck.join(', ')) }
    : t('Cards: {0}, in {1}', now.cards.length, store.file);
}

/** Why ready cards cannot start. If this fails, another finding reports the cause. */
async function obstaclesOn(project: Project, now: Board): Promise<string[]> {
  const workflows = await loadWorkflows(project.root);
  const ready = grouped(now).ready.map(({ card }) => card);
  const obstacles = await obstaclesInGit(
    project,
    now,
    ready,
    ({ workflow }) => findWorkflow(workflows, workflow).edits,
  );
  return [...obstacles].map(([id, refusal]) =>
    wordRefusal({ kind: 'cannot-start', id, detail: wordRefusal(refusal) }),
  );
}

/** The folders of installed dependencies that the checkout has, and that a worktree gets only from a set-up. */
async function installedFolders(root: string): Promise<string[]> {
  const entries = await untrackedEntries(root).catch(() => []);
  const contents = await inBatches(entries, (entry) => readdir(join(root, entry)).catch(() => []));
  return entries.filter((_, index) =>
    contents[index]?.some((name) => isMarker(name) && name !== 'CACHEDIR.TAG'),
  );
}

async function notifyCommand({ store }: Project): Promise<Verdict> {
  const failure = (await store.read()).notified?.failure;
  return failure ? { note: wordNotifyFailure(failure) } : t('A command is set. "junro notify" tries it.');
}

async function checks(project: Project, config: Config, reader: Reader): Promise<Verdict> {
  const commands = checkCommands(config);
  const installed =
    project.git && commands.length > 0 && !config.setup ? await installedFolders(project.root) : [];
  if (installed.length > 0)
    return {
      note: t(
        'The checks run in a fresh checkout, which lacks {0}. Add the command that installs it as "setup" in .junro/config.json.',
        installed.join(', '),
      ),
    };
  if (commands.length > 0) return commands.join(', ');
  if (config.acceptUnchecked) return t('There are none, and work lands without a review.');
  if (reader === 'editor')
    return {
      note: t(
        'This project has no checks, so work will wait for your review. Run "Junro: Set Up Checks" to add some.',
      ),
      remedy: 'set-up-checks',
    };
  const proposed = Object.values((await proposeConfig(project))?.checks ?? {}).join(', ');
  return {
    note: proposed
      ? t(
          'This project has no checks, so work will wait for your review. "junro checks --write" sets up: {0}',
          proposed,
        )
      : t('This project has no checks, so work will wait for your review. Add them to .junro/config.json.'),
  };
}
