import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { actionsView } from '../../app/actions/table';
import { viewOf } from '../../app/cards/card-view';
import { runView } from '../../app/cards/run-view';
import { currentBoard } from '../../app/change';
import { currentWorkState } from '../../app/landing/unapplied';
import type { Project } from '../../app/project';
import { wordGroup, wordLoop, wordWaiting, wordWorkState } from '../../app/wording/board';
import { wordWait } from '../../app/wording/limit';
import { wordAgent, wordEnding, wordRunState, wordProposal, wordUsage } from '../../app/wording/run';
import { wordPull } from '../../app/wording/shipping';
import { type Board, cardOf, cardsById } from '../../core/board/board';
import { workflowOf } from '../../core/board/card';
import { grouped, GROUPS, loopOn, standingOf } from '../../core/board/groups';
import { pullOf } from '../../core/board/pull';
import { waitsOf } from '../../core/run/limits';
import type { Run } from '../../core/run/run';
import { cardLine, type Reply, tell } from '../output';
import { indent, nextLines, resultLines } from '../result-lines';
import { replying } from '../verb';

export function addLookVerbs(program: Command): void {
  program.commandsGroup(t('Look at the board:'));
  program.command('list').description(t('every card, by group')).action(replying(list));
  program.command('ready').description(t('the cards that can start, in rank order')).action(replying(ready));
  program.command('show <id>').description(t('one card with its runs')).action(replying(show));
}

function mentionLoop(board: Board): void {
  const loop = loopOn(board);
  if (loop) tell(wordLoop(loop));
}

function mentionWaits(board: Board): void {
  for (const limit of waitsOf(board, Date.now())) tell(wordWait(limit));
}

async function list(project: Project): Promise<Reply> {
  const board = await currentBoard(project);
  const groups = grouped(board);
  mentionLoop(board);
  mentionWaits(board);
  const shown = GROUPS.filter((group) => group !== 'archived' && groups[group].length > 0);
  return {
    json: Object.fromEntries(GROUPS.map((group) => [group, groups[group].map(viewOf)])),
    text: () =>
      shown.length === 0
        ? [t('No cards yet. Add one with "junro add", or split a plan with "junro split".')]
        : shown.flatMap((group) => [
            `${wordGroup(group)} (${groups[group].length})`,
            ...groups[group].map((standing) => `  ${cardLine(standing)}`),
          ]),
  };
}

async function ready(project: Project): Promise<Reply> {
  const board = await currentBoard(project);
  const standings = grouped(board).ready;
  if (standings.length === 0) mentionLoop(board);
  mentionWaits(board);
  return {
    json: standings.map(viewOf),
    text: () => (standings.length > 0 ? standings.map(cardLine) : [t('No card is ready.')]),
  };
}

async function show(project: Project, id: string): Promise<Reply> {
  const board = await currentBoard(project);
  const card = cardOf(board, id);
  const standing = standingOf(card, cardsById(board));
  const view = viewOf(standing);
  const work = await currentWorkState(project, board, card);
  if (view.group === 'blocked') mentionLoop(board);
  if (view.group === 'ready') mentionWaits(board);
  const { wordReason } = await import('../../app/wording/workflow');
  const reason = card.workflowReason && wordReason(card.workflowReason);
  const last = card.runs.at(-1);
  const pull = pullOf(board, card);
  return {
    json: {
      ...view,
      reason,
      work,
      pull: pull && { branch: pull.branch, base: pull.base, url: pull.url ?? null, state: pull.state },
      actions: actionsView({ ...standing, git: project.git }),
      runs: card.runs.map(runView),
    },
    text: () => [
      `${card.id}  ${card.title}`,
      [wordGroup(view.group), wordWorkState(work), card.after.length > 0 && wordWaiting(card.after)]
        .filter(Boolean)
        .join(' · '),
      [workflowOf(card), !card.next && reason].filter(Boolean).join(': '),
      pull && [wordPull(pull, card), pull.url].filter(Boolean).join(': '),
      !!card.body && `\n${card.body}`,
      card.doneWhen.length > 0 && `\n${t('Done when')}`,
      ...card.doneWhen.map((condition) => `  - ${condition}`),
      ...(card.replies ?? []).map(({ text, question }) =>
        question
          ? `\n${t('Asked: {0}', question.text)}\n${t('Your answer: {0}', text)}`
          : `\n${t('Your note: {0}', text)}`,
      ),
      card.runs.length > 0 && `\n${t('Runs')}`,
      ...card.runs.map(runLine),
      ...indent(last ? resultLines(last) : [], 4),
      view.group === 'attention' && last?.cause?.detail?.replace(/^/gm, '    '),
      ...(card.proposal ? [card.proposal.reason, ...wordProposal(card.proposal)] : []).map(
        (line) => `  ${line}`,
      ),
      view.obstacle,
      ...(view.nextAction ? nextLines(card) : []),
    ],
  };
}

function runLine(run: Run): string {
  const state = wordRunState(run);
  const facts = [run.workflow, wordAgent(run), wordUsage(run.usage)].filter(Boolean).join(' · ');
  return `  ${state} (${facts})  ${wordEnding(run)}`;
}
