import { isCustom } from '../../agents/registry';
import { applyProposal } from '../../core/attention/proposal';
import { type Board, cardOf, cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { isFinished, standingOf } from '../../core/board/groups';
import { PERSON, record } from '../../core/board/journal';
import { addReply, answerQuestion, openQuestion } from '../../core/board/replies';
import { applyVerb } from '../../core/board/verbs';
import { hasUnlandedWork, runWithWork } from '../../core/board/work';
import { refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { beginRun, type LiveRun } from '../../core/run/lifecycle';
import { startsAgents } from '../../core/run/run';
import { removeCardWorktree } from '../../git/card-folder';
import { changesBetween } from '../../git/diff';
import { actOnCards, suggesterFor } from '../cards/cards';
import { change } from '../change';
import { changeConfig, loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { launch, runStartFor } from '../runs/launch';
import { requireStartable } from '../runs/preflight';
import { sendCards, type Sent } from '../runs/send';
import { sweep } from '../runs/sweep';
import { keptWork } from './diff';

// What a person can do with a card that needs attention.

/** Kept work can be decided on wherever its card has gone since. */
const requireUndecided = (card: Card): Card =>
  card.status === 'attention' || (card.status !== 'running' && hasUnlandedWork(card))
    ? card
    : refuse({ kind: 'nothing-to-review', id: card.id });

/** Work must not land ahead of a prerequisite that its card has gained since it was put back. */
export function requireUnblocked(board: Board, card: Card): Card {
  const { waitingFor } = standingOf(card, cardsById(board));
  if (card.status !== 'attention' && card.status !== 'running' && waitingFor.length > 0)
    refuse({ kind: 'not-ready', id: card.id, group: 'blocked', waitingFor });
  return card;
}

/** Lands the work on the person's word, in a run of its own. With nothing to land, the card is simply done. */
export async function acceptWork(
  project: Project,
  id: string,
  choices: RunChoices,
): Promise<LiveRun | undefined> {
  const card = requireUndecided(cardOf(await project.store.read(), id));
  const work = project.git ? await keptWork(project, card.id) : undefined;
  if (!work?.changes.length) {
    await actOnCards(project, 'done', [id]);
    await sweep(project);
    return undefined;
  }
  const agent = card.runs.at(-1)?.agent ?? choices.agent;
  const start = {
    ...runStartFor({ ...card, next: undefined }, await loadWorkflows(project.root), choices),
    agent,
    edits: true,
    mode: 'accepted' as const,
  };
  await requireStartable(project, [start]);
  const { proof } = card.runs.findLast(({ edits }) => edits) ?? {};
  // What was found out about the work still holds only if nobody has changed it since.
  const unchanged = proof?.commit && (await changesBetween(project.root, proof.commit, work.to)).length === 0;
  const [live] = await launch(project, (board) => {
    const now = requireUnblocked(board, requireUndecided(cardOf(board, id)));
    const summary = runWithWork(now)?.summary ?? '';
    const begun = beginRun(board, now, start, { who: PERSON, at: Date.now() });
    Object.assign(begun.run, { summary, proof: { conditions: [], ...(unchanged && proof), accepted: true } });
    return [begun];
  });
  return live;
}

export interface RetryChanges {
  note?: string;
  workflow?: string;
}

/** The card is ready again, and its brief and those of the cards after it hold the answer. */
export const answerCard = (project: Project, id: string, text: string, who = PERSON): Promise<Card> =>
  change(project, who, (board, act) => answerQuestion(board, id, text, act));

/**
 * Runs a card again on the work that it has so far: plainly, with a note (Request Changes), or once under
 * another workflow (Rerun as Research). Its text is not touched. With no free slot, it waits under Ready.
 */
export function retryCard(
  project: Project,
  id: string,
  choices: RunChoices,
  { note, workflow }: RetryChanges = {},
): Promise<Sent> {
  return sendCards(project, choices, [id], PERSON, (board) => {
    const card = cardOf(board, id);
    if (card.status === 'running') refuse({ kind: 'still-running', id: card.id });
    // A note on kept work is for its author, not for the research that came after it.
    const isForAuthor = !!note?.trim() && !openQuestion(card) && hasUnlandedWork(card);
    const next = workflow ? { workflow } : isForAuthor ? undefined : card.next;
    if (note?.trim()) addReply(card, note);
    applyVerb(board, 'reopen', [id], { who: PERSON, at: Date.now() });
    card.next = next;
  });
}

/** Throws the work away. The card comes back paused, so that autopilot does not just do the same again. */
export async function discardWork(project: Project, id: string): Promise<Card> {
  const card = await project.store.update((board) => {
    const act = { who: PERSON, at: Date.now() };
    const found = requireUndecided(cardOf(board, id));
    if (!project.git && found.runs.at(-1)?.edits) refuse({ kind: 'needs-git' });
    const run = hasUnlandedWork(found) ? runWithWork(found) : undefined;
    if (run) run.discarded = true;
    if (!isFinished(found))
      Object.assign(found, {
        status: 'open',
        paused: true,
        proposal: undefined,
        next: undefined,
      });
    record(board, act, 'discarded', [found.id]);
    return found;
  });
  if (project.git) await removeCardWorktree(project.root, card.id);
  return card;
}

/** All of them, or none. */
export async function acceptProposals(project: Project, ids: string[]): Promise<Card[]> {
  const suggest = await suggesterFor(project);
  return change(project, PERSON, (board, act) => ids.map((id) => applyProposal(board, id, suggest, act)));
}

export const dismissProposals = (project: Project, ids: string[]): Promise<Card[]> =>
  project.store.update((board) => ids.map((id) => Object.assign(cardOf(board, id), { proposal: undefined })));

/** The commands that a card's agent was refused in its last run. Allowing them is of use only if there are some. */
export async function deniedCommands({ root }: Project, { id, runs }: Card): Promise<string[]> {
  const { denied = [], cause, agent = '' } = runs.findLast(startsAgents) ?? {};
  const commands = [
    ...new Set(cause?.kind === 'denied' && cause.command ? [cause.command, ...denied] : denied),
  ];
  if (commands.length > 0) return commands;
  const { agents } = await loadConfig(root);
  return refuse({ kind: 'nothing-to-allow', id, agent, custom: !!agent && isCustom(agent, agents) });
}

/** Lets agents in this project run a command that one of them was refused. */
export async function allowCommand(project: Project, command: string): Promise<void> {
  const { allowedCommands } = await loadConfig(project.root);
  await changeConfig(project.root, { allowedCommands: [...new Set([...allowedCommands, command])] });
}
