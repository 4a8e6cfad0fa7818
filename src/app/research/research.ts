import type { Origin } from '../../core/board/card';
import { addCards, type NewCard } from '../../core/board/edits';
import { PERSON } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { claim, type LiveRun } from '../../core/run/lifecycle';
import { findWorkflow } from '../../core/workflow/find';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { launch, runStartFor } from '../runs/launch';
import { requireStartable } from '../runs/preflight';

export interface Question {
  text: string;
  /** What the question is about: the selected lines, a card's text, an earlier answer. */
  context?: string;
  origin: Origin;
  window?: string;
  thread?: string;
}

const LONGEST_TITLE = 200;

export function cardFor({ origin, window, thread, ...question }: Question): NewCard {
  const text = question.text.trim();
  const title = [...(text.split('\n')[0] ?? '')].slice(0, LONGEST_TITLE).join('');
  const body = [title !== text && text, question.context].filter(Boolean).join('\n\n');
  return { title, body, workflow: 'research', origin, window, thread };
}

/**
 * Starts research at once, without waiting for a slot: somebody is waiting for the answer. It runs on this machine,
 * since the question may be about files that are in no commit.
 */
export async function askResearch(
  project: Project,
  question: Question,
  choices: RunChoices,
  who = PERSON,
): Promise<LiveRun> {
  const workflows = await loadWorkflows(project.root);
  const agent = findWorkflow(workflows, 'research').agent ?? choices.agent;
  await requireStartable(project, [{ agent, edits: false, mode: 'supervised' }]);
  const [live] = await launch(project, (board) => {
    const act = { who, at: Date.now() };
    if (who === PERSON) board.halt = undefined;
    return addCards(board, [cardFor(question)], act).map((card) =>
      claim(board, card, runStartFor(card, workflows, { ...choices, engine: undefined }), act),
    );
  });
  return live ?? refuse({ kind: 'empty-title' });
}
