import { createReadStream } from 'node:fs';
import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../../app/cards/card-view';
import { suggesterFor } from '../../app/cards/cards';
import { earlierCardsOf } from '../../app/cards/earlier-cards';
import { draftPlan, previewDraft, saveDraft } from '../../app/cards/plans';
import type { Project } from '../../app/project';
import { rememberProject } from '../../app/projects/known-projects';
import { readText } from '../../app/read-text';
import { wordProblem } from '../../app/wording/plan';
import { wordError } from '../../app/wording/refusal';
import { wordReason } from '../../app/wording/workflow';
import { PERSON } from '../../core/board/journal';
import type { Draft } from '../../core/plan/draft';
import { editDraft } from '../../core/plan/edit';
import { MAX_PLAN_LENGTH } from '../../core/plan/limits';
import { refusalOf, refuse } from '../../core/refusal';
import { DEFAULTS } from '../../core/run/autopilot';
import { interruption, type Reply, tell } from '../output';
import { caller } from '../verb';
import { splitText } from './split-text';

export interface SplitOptions {
  dryRun?: boolean;
  keepSteps?: boolean;
  level?: number;
  /** The numbers of the clashes that the plan wins. */
  takePlan?: number[] | 'all';
  new?: boolean;
  revise?: boolean;
  refine?: boolean;
  agent?: string;
  model?: string;
  waitForLimits?: boolean;
  fallback?: string[];
}

export async function split(project: Project, file: string, options: SplitOptions): Promise<Reply> {
  const text = await readText(file === '-' ? 'stdin' : file, () => planBytes(file));
  if (text === undefined) refuse({ kind: 'unreadable-file', file, detail: t('there is no such file') });
  const read = await (options.refine ? refined(project, text, options) : offline(project, text, options));
  const shown = await previewDraft(project, read, modeOf(options));
  // Here there is no preview to catch it, and no undo.
  const doubted = shown.revision?.doubtful
    ? shown.cards.flatMap(({ saved }) => saved?.id ?? [])
    : shown.resembles?.ids;
  if (doubted && !modeOf(options) && !options.dryRun) refuse({ kind: 'doubtful-revision', ids: doubted });
  const draft = withClashesSettled(shown, options.takePlan);

  const saved = await saveDraft(project, draft, {
    asNew: !draft.revision,
    dryRun: options.dryRun,
    who: caller(),
    unapproved: caller() !== PERSON,
  });
  if (!options.dryRun) await rememberProject(project);
  const standings = standingsOn(saved.board ?? (await project.store.read()), saved.cards);
  const cards = standings.map((standing, index) => ({
    ...viewOf(standing),
    done: standing.group === 'done',
    flags: draft.cards[index]?.flags ?? [],
    reasons: standing.card.reasons ?? {},
    files: standing.card.files ?? [],
    hold: standing.card.hold ?? null,
  }));
  const idOf = (key: string): string => cards[draft.cards.findIndex((card) => card.key === key)]?.id ?? key;
  const problems = draft.problems.map(({ key, ...problem }) => ({ ...problem, id: idOf(key) }));
  for (const problem of problems) tell(`${problem.id}: ${wordProblem(problem)}`);
  if (options.level && draft.revision && draft.cards.length !== read.cards.length)
    tell(
      t(
        'Saved cards keep their level. To change it, delete them with junro delete and split the plan again.',
      ),
    );
  return {
    json: {
      cards,
      invariants: draft.invariants,
      leftovers: draft.leftovers,
      problems,
      archived: saved.archived,
      context: draft.context ?? '',
      contradictions: draft.contradictions ?? [],
      levels: draft.levels ?? [],
      level: draft.level ?? null,
      planner: draft.planner ?? null,
      clashes: (draft.revision?.clashes ?? []).map(({ key, field, mine, plan, chosen }) => ({
        id: field === 'dropped' ? null : key,
        field,
        mine,
        plan,
        chosen,
      })),
    },
    text: () => splitText(draft, cards, options),
  };
}

const modeOf = (options: SplitOptions): 'new' | 'revision' | undefined =>
  options.new ? 'new' : options.revise ? 'revision' : undefined;

const offline = (project: Project, text: string, { keepSteps, level }: SplitOptions): Promise<Draft> =>
  draftPlan(project, text, keepSteps, level);

function withClashesSettled(draft: Draft, takePlan: SplitOptions['takePlan'] = []): Draft {
  const clashes = draft.revision?.clashes ?? [];
  const unknown = takePlan !== 'all' && takePlan.find((number) => number > clashes.length);
  if (unknown)
    throw new Error(t('There is no clash {0}, so nothing was saved. --dry-run lists the clashes.', unknown));
  const taken = clashes.filter((_, index) => takePlan === 'all' || takePlan.includes(index + 1));
  return taken.reduce(
    (so, { key, field }) => editDraft(so, { kind: 'choose', key, field, side: 'plan' }),
    draft,
  );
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
  const { agent = DEFAULTS.agent, model, waitForLimits, fallback } = options;
  const { signal, release } = interruption(t('Nothing was saved.'));
  tell(t('Refining with {0}…', agent));
  try {
    // A text in which the offline split finds no tasks revises nothing.
    const shown = await offline(project, text, options).then(
      (draft) => previewDraft(project, draft, modeOf(options)),
      () => undefined,
    );
    const hints = { keepSteps: options.keepSteps, earlier: await earlierCardsOf(project, shown) };
    const progress = { signal, onLimit: tell };
    return await refineText(project, text, { agent, model, waitForLimits, fallback }, progress, hints);
  } catch (error) {
    if (!refusalOf(error)) throw error;
    tell(wordError(error));
    return await offline(project, text, options);
  } finally {
    release();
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
