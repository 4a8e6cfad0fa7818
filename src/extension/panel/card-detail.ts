import { t } from '@vscode/l10n';
import { isWithPerson } from '../../core/run/run';
import { issueOf } from '../../app/import/github/address';
import { wordJournalEntry, wordWho } from '../../app/wording/history';
import { wordNoticed, wordProof, wordReviewer, wordWorthALook } from '../../app/wording/proof';
import { wordAgent, wordEnding, wordProposal, wordRunState, wordUsage } from '../../app/wording/run';
import { wordPull } from '../../app/wording/shipping';
import { inert } from '../../app/wording/terminal';
import { wordReason, wordWorkflow } from '../../app/wording/workflow';
import { type Board, cardsById } from '../../core/board/board';
import { type Card, workflowOf } from '../../core/board/card';
import { standingOf } from '../../core/board/groups';
import { pullOf } from '../../core/board/pull';
import { openQuestion } from '../../core/board/replies';
import { hasUnlandedWork, runWithWork } from '../../core/board/work';
import type { Run } from '../../core/run/run';
import type { CardDetail, ResultView, RunView } from '../../protocol/card';
import type { LiveProject } from '../live-project';
import { actionsOf, moreActionsOf } from './actions';

export function cardDetail(live: LiveProject, id: string | undefined): CardDetail | undefined {
  const { board, project } = live;
  const card = board.cards.find((each) => each.id === id);
  if (!card) return undefined;
  const { title, body, doneWhen, workflowReason, agent = '', proposal } = card;
  const standing = live.situationOf(standingOf(card, cardsById(board)));
  const runsOf = (owner: Card): RunView[] =>
    owner.runs.map((run) => runView(owner, run, project.git)).reverse();
  return {
    id: card.id,
    title,
    body,
    doneWhen,
    workflow: workflowOf(card),
    workflowReason: card.next?.workflow
      ? t('Until this research has reported. Then it is {0} again.', wordWorkflow(card.workflow))
      : workflowReason && wordReason(workflowReason),
    agent,
    origin: wordOrigin(board, card),
    pull: pullView(board, card),
    reasons: card.reasons,
    files: card.files,
    hold: standing.group === 'paused' ? wordHold(card) : undefined,
    proposal: proposal && { reason: proposal.reason, changes: wordProposal(proposal) },
    question: openQuestion(card),
    replies: (card.replies ?? []).map(({ text, question }) => ({ text, question: question?.text })),
    // The question has its own form.
    actions: actionsOf(standing).filter(({ command }) => command !== 'answer'),
    moreActions: moreActionsOf(standing),
    runs: runsOf(card),
    research: board.cards
      .filter(({ origin }) => origin.kind === 'card' && origin.id === id)
      .map((asked) => ({ id: asked.id, run: runsOf(asked)[0] }))
      .reverse(),
    history: board.journal
      .filter(({ cards }) => cards.includes(card.id))
      .map((entry) => ({ at: entry.at, who: wordWho(entry.who), what: wordJournalEntry(entry) }))
      .reverse(),
  };
}

export function pullView(board: Board, card: Card): CardDetail['pull'] {
  const pull = pullOf(board, card);
  return pull && { text: wordPull(pull, card), linked: !!pull.url };
}

function runView(card: Card, run: Run, git: boolean): RunView {
  const { id, outcome, startedAt, endedAt, cause } = run;
  const good = (outcome === 'landed' && !run.reverted) || outcome === 'reported' || outcome === 'by_hand';
  const workIsWaiting = card.status !== 'running' && hasUnlandedWork(card) && run === runWithWork(card);
  const ending = outcome ? wordEnding(run) : '';
  return {
    id,
    outcome: wordRunState(run),
    tone: outcome ? (good ? 'good' : 'bad') : 'live',
    withYou: !outcome && isWithPerson(run),
    startedAt,
    endedAt,
    facts: [wordWorkflow(run.workflow), wordAgent(run), run.model, wordUsage(run.usage)]
      .filter(Boolean)
      .join(' · '),
    ending: inert(ending),
    output: cause?.detail && !ending.includes(cause.detail.trim()) ? inert(cause.detail) : undefined,
    result: resultOf(run),
    hasDiff: git && (outcome === 'landed' || workIsWaiting),
    unread: !!run.unread,
  };
}

export function resultOf(run: Run): ResultView {
  return {
    proof: wordProof(run),
    reviewer: wordReviewer(run),
    assumptions: run.account?.assumptions ?? [],
    noticed: wordNoticed(run),
    worthALook: wordWorthALook(run),
  };
}

function wordHold({ hold }: Card): string | undefined {
  if (hold === 'optional')
    return t('Paused because the plan leaves it optional. Resume it if you want it done.');
  if (hold === 'person') return t('Paused because only a person can do it. Mark it done when you have.');
  return undefined;
}

function wordOrigin({ plans }: Board, { origin }: Card): string | undefined {
  switch (origin.kind) {
    case 'person':
      return undefined;
    case 'selection':
      return t('Asked at {0}:{1}', origin.path, origin.lines[0]);
    case 'card':
      return t('Asked from {0}', origin.id);
    case 'plan':
      return t('From "{0}"', plans.find(({ id }) => id === origin.id)?.title ?? '');
    case 'import':
      return t('Imported from {0}', issueOf(origin) ? origin.key : origin.source);
    case 'followUp':
      return t('Proposed by the agent of {0}', origin.id);
    case 'client':
      return t('Added by {0}', origin.name);
  }
}
