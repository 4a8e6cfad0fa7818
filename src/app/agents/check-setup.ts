import { access, constants, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { probeAgent } from '../../agents/probe';
import { agentNames, resolveAgent } from '../../agents/registry';
import type { Board } from '../../core/board/board';
import { grouped, loopOn } from '../../core/board/groups';
import { refusalOf, refuse } from '../../core/refusal';
import { findWorkflow } from '../../core/workflow/find';
import { git, isGitAtLeast } from '../../git/git';
import { isMarker, untrackedEntries } from '../../git/untracked';
import { Config, loadConfig } from '../config/config';
import { proposeConfig } from '../config/propose-config';
import { loadWorkflows } from '../config/workflows';
import { inBatches } from '../in-batches';
import { landedStateOf } from '../landing/landed-state';
import type { Project } from '../project';
import { obstaclesInGit } from '../runs/obstacles';
import { requireWorkable } from '../runs/preflight';
import { wordLoop } from '../wording/board';
import { wordError, wordRefusal } from '../wording/refusal';

export interface Finding {
  topic: string;
  /** A problem keeps cards from running; a note does not. The text of either says how to mend it. */
  state: 'ok' | 'note' | 'problem';
  text: string;
  /** What the editor can offer on a button. */
  remedy?: 'set-up-checks' | 'choose-agent';
}

const OLDEST_GIT = '2.30';

/** A plain string says that all is well. */
type Verdict = string | (Pick<Finding, 'remedy'> & { note: string });

/** Where the findings will be read. Advice names the commands of that place. */
type Reader = 'terminal' | 'editor';

/** Changes nothing and calls no model. The problems that it finds are the refusals that sending a card would meet. */
export async function checkSetup(
  project: Project,
  usualAgent: string,
  reader: Reader = 'terminal',
): Promise<Finding[]> {
  const { root } = project;
  const config = await loadConfig(root).catch(() => undefined);
  const { agents } = config ?? Config.parse({});
  const needed = await agentsInUse(project, usualAgent);
  const names = [...new Set([...needed, ...agentNames(agents)])];
  return Promise.all([
    findingOn('git', () => gitVersion(project)),
    findingOn(t('Repository'), () => repository(project)),
    findingOn(t('Board'), () => board(project)),
    findingOn(t('Configuration'), () => loadConfig(root).then(() => t('No mistakes were found.'))),
    ...(config ? [findingOn(t('Checks'), () => checks(project, config, reader))] : []),
    findingOn(t('Workflows'), async () => (await loadWorkflows(root)).map(({ name }) => name).join(', ')),
    ...names.map((name) => findingOn(name, () => agent(root, agents, name, needed.has(name)))),
  ]);
}

const findingOn = (topic: string, judge: () => Promise<Verdict>): Promise<Finding> =>
  judge().then(
    (verdict) =>
      typeof verdict === 'string'
        ? { topic, state: 'ok', text: verdict }
        : { topic, state: 'note', text: verdict.note, remedy: verdict.remedy },
    (error: unknown) => {
      const isAgent = ['agent-missing', 'agent-signed-out', 'unknown-agent'].includes(
        refusalOf(error)?.kind ?? '',
      );
      return {
        topic,
        state: 'problem',
        text: wordError(error),
        remedy: isAgent ? 'choose-agent' : undefined,
      };
    },
  );

async function agentsInUse({ root, store }: Project, usual: string): Promise<Set<string>> {
  const cards = await store.read().then(
    ({ cards }) => cards.filter(({ status }) => status === 'open'),
    () => [],
  );
  const workflows = await loadWorkflows(root).catch(() => []);
  return new Set([usual, ...[...workflows, ...cards].flatMap(({ agent }) => agent ?? [])]);
}

function gitVersion(project: Project): Promise<Verdict> {
  const version = git(project.root, ['--version']).then(async (line) => {
    const found = line.replace('git version ', '');
    if (!project.git || (await isGitAtLeast(project.root, OLDEST_GIT))) return found;
    return { note: t('Junro needs git {0} or later, and this is {1}. Update git.', OLDEST_GIT, found) };
  });
  return project.git ? version : version.catch((error: unknown) => ({ note: wordError(error) }));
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
  const base = await store.read().then(
    ({ base }) => base,
    () => undefined,
  );
  const { branch, pending } = await landedStateOf(project, { base });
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

async function checks(project: Project, config: Config, reader: Reader): Promise<Verdict> {
  const commands = Object.values(config.checks);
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

async function agent(
  root: string,
  agents: Config['agents'],
  name: string,
  needed: boolean,
): Promise<Verdict> {
  const { state, version, program, install, signIn } = await probeAgent(resolveAgent(name, agents), root);
  if (state === 'ready') return [version, program].filter(Boolean).join(' · ');
  const refusal =
    state === 'missing'
      ? ({ kind: 'agent-missing', name, install } as const)
      : ({ kind: 'agent-signed-out', name, signIn } as const);
  return needed ? refuse(refusal) : { note: wordRefusal(refusal) };
}
