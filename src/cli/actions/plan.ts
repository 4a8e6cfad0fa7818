import { createReadStream } from 'node:fs';
import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../../app/cards/card-view';
import { suggesterFor } from '../../app/cards/cards';
import { draftPlan, previewDraft, saveDraft } from '../../app/cards/plans';
import type { Project } from '../../app/project';
import { rememberProject } from '../../app/projects/known-projects';
import { readText } from '../../app/read-text';
import { wordGroup, wordWaiting } from '../../app/wording/board';
import { wordFlag, wordProblem } from '../../app/wording/plan';
import { wordError } from '../../app/wording/refusal';
import { wordReason } from '../../app/wording/workflow';
import { PERSON } from '../../core/board/journal';
import { changesOf } from '../../core/plan/changes';
import type { Draft } from '../../core/plan/draft';
import { MAX_PLAN_LENGTH } from '../../core/plan/limits';
import { refusalOf, refuse } from '../../core/refusal';
import { DEFAULTS } from '../../core/run/autopilot';
import { type Reply, tell } from '../output';
import { caller } from '../verb';

export interface SplitOptions {
  dryRun?: boolean;
  keepSteps?: boolean;
  new?: boolean;
  revise?: boolean;
  refine?: boolean;
  agent?: string;
  model?: string;
}

export async function split(project: Project, file: string, options: SplitOptions): Promise<Reply> {
  const text = await readText(file === '-' ? 'stdin' : file, () => planBytes(file));
  if (text === undefined) refuse({ kind: 'unreadable-file', file, detail: t('there is no such file') });
  const drafted = await (options.refine
    ? refined(project, text, options)
    : draftPlan(project, text, options.keepSteps));

  const draft = await previewDraft(
    project,
    drafted,
    options.new ? 'new' : options.revise ? 'revision' : undefined,
  );
  const { revision, resembles } = draft;
  // Here there is no preview to catch it, and no undo.
  if ((resembles ?? revision?.doubtful) && !options.revise && !options.dryRun)
    refuse({
      kind: 'doubtful-revision',
      ids: resembles?.ids ?? draft.cards.flatMap(({ saved }) => saved?.id ?? []),
    });
  const saved = await saveDraft(project, draft, {
    asNew: !revision,
    who: caller(),
    unapproved: caller() !== PERSON,
    dryRun: options.dryRun,
  });
  if (!options.dryRun) await rememberProject(project);
  const standings = standingsOn(saved.board ?? (await project.store.read()), saved.cards);
  const cards = standings.map((standing, index) => ({
    ...viewOf(standing),
    done: standing.group === 'done',
    flags: draft.cards[index]?.flags ?? [],
  }));
  const idOf = (key: string): string => cards[draft.cards.findIndex((card) => card.key === key)]?.id ?? key;
  const problems = draft.problems.map(({ key, ...problem }) => ({ ...problem, id: idOf(key) }));
  for (const problem of problems) tell(`${problem.id}: ${wordProblem(problem)}`);
  return {
    json: {
      cards,
      invariants: draft.invariants,
      leftovers: draft.leftovers,
      problems,
      archived: saved.archived,
    },
    text: () => [
      ...cards.flatMap(({ id, title, workflow, group, after, inferred, flags }) => {
        const links = after.map((other) => (inferred.includes(other) ? `${other}?` : other));
        const state = group !== 'ready' && group !== 'blocked' && wordGroup(group);
        const notes = [workflow, state, links.length > 0 && wordWaiting(links)].filter(Boolean);
        return [
          `${id.padEnd(5)} ${title}  [${notes.join(' · ')}]`,
          ...flags.map((flag) => `        ${wordFlag(flag)}`),
        ];
      }),
      cards.some(({ inferred }) => inferred.length > 0) &&
        t('A prerequisite marked ? is inferred; the plan does not state it.'),
      revision &&
        t(
          'This revises an earlier plan. New: {0}. Changed: {1}. Archived: {2}.',
          saved.added.length,
          draft.cards.filter((card) => changesOf(card).length > 0).length,
          saved.archived.length,
        ),
      saved.archived.length > 0 ? `${wordGroup('archived')}: ${saved.archived.join(', ')}` : undefined,
      options.dryRun && t('Nothing was saved.'),
    ],
  };
}

/** Stops as soon as the plan is too long: a pipe may never end. */
async function planBytes(file: string): Promise<Buffer> {
  const source: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
  const chunks = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > MAX_PLAN_LENGTH * 4) refuse({ kind: 'plan-too-large', limit: MAX_PLAN_LENGTH });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** If the agent is of no help, the offline result stands. */
async function refined(project: Project, text: string, options: SplitOptions): Promise<Draft> {
  if (caller() !== PERSON) refuse({ kind: 'person-only', verb: 'split --refine' });
  const { refineText } = await import('../../app/cards/refine');
  const { agent = DEFAULTS.agent, model } = options;
  // The agent has a process group of its own, which Ctrl+C does not reach.
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort(new Error(t('Nothing was saved.')));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  tell(t('Refining with {0}…', agent));
  try {
    return await refineText(project, text, { agent, model }, { signal: interrupted.signal });
  } catch (error) {
    if (!refusalOf(error)) throw error;
    tell(wordError(error));
    return await draftPlan(project, text, options.keepSteps);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

export async function suggest(project: Project, text: string): Promise<Reply> {
  const [title = '', ...rest] = text.trim().split('\n');
  if (!title) refuse({ kind: 'empty-title' });
  const { workflow, reason } = (await suggesterFor(project))(title, rest.join('\n'));
  return {
    json: { workflow, reason: wordReason(reason) },
    text: () => [`${workflow}: ${wordReason(reason)}`],
  };
}
