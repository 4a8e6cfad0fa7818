import { currentBoard } from '../../app/change';
import {
  acceptProposal,
  acceptWork,
  allowCommand,
  answerCard,
  deniedCommands,
  discardWork,
  retryCard,
} from '../../app/landing/review';
import type { Project } from '../../app/project';
import { cardOf } from '../../core/board/board';
import { startsAgents } from '../../core/run/run';
import { cardsReply, type Reply } from '../output';
import { type ChoiceOptions, choicesFrom, followToDigest, mentionUnseen } from './run';

export async function accept(
  project: Project,
  id: string,
  options: ChoiceOptions & { proposal?: boolean },
): Promise<Reply> {
  if (options.proposal) return cardsReply(project, [await acceptProposal(project, id)]);
  const before = await project.store.read();
  const live = await acceptWork(project, id, choicesFrom(options));
  return live
    ? followToDigest(project, before, { runs: [live] })
    : cardsReply(project, [cardOf(await project.store.read(), id)]);
}

export interface RetryOptions extends ChoiceOptions {
  note?: string;
  research?: boolean;
  allow?: boolean;
}

export async function retry(project: Project, id: string, options: RetryOptions): Promise<Reply> {
  const before = await project.store.read();
  const card = cardOf(await currentBoard(project), id);
  const last = card.runs.findLast(startsAgents);
  if (options.allow) for (const command of deniedCommands(card)) await allowCommand(project, command);
  const next = { note: options.note, workflow: options.research ? 'research' : undefined };
  const same = options.agent ? {} : { agent: last?.agent, model: last?.model };
  const choices = choicesFrom({ ...same, ...options });
  const { started, unseenFiles } = await retryCard(project, card.id, choices, next);
  mentionUnseen(unseenFiles);
  return followToDigest(project, before, { runs: started, queue: { ids: [card.id], choices } });
}

export const answer = async (project: Project, id: string, words: string[]): Promise<Reply> =>
  cardsReply(project, [await answerCard(project, id, words.join(' '))]);

export const discard = async (project: Project, id: string): Promise<Reply> =>
  cardsReply(project, [await discardWork(project, id)]);
