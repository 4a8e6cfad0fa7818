import { t } from '@vscode/l10n';
import { notifyFailureOf } from '../../app/attention/notify';
import { markDigestSeen } from '../../app/attention/unread';
import { standingsOn, viewOf } from '../../app/cards/card-view';
import { resultView } from '../../app/cards/run-view';
import { currentBoard } from '../../app/change';
import { loadWorkflows } from '../../app/config/workflows';
import { unappliedWork } from '../../app/landing/unapplied';
import type { Project } from '../../app/project';
import { heldByLimits } from '../../app/runs/auto-start';
import { approvedReady } from '../../app/runs/dispatch';
import { isWakerGone } from '../../app/runs/waker';
import { wordWait } from '../../app/wording/limit';
import { wordNeed, wordNotifyFailure } from '../../app/wording/notices';
import { wordWorthALook } from '../../app/wording/proof';
import { wordApart } from '../../app/wording/cause';
import { wordDigest } from '../../app/wording/run';
import { type Digest, digestFrom } from '../../core/attention/digest';
import { nextAction } from '../../core/attention/next-action';
import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idsOf } from '../../core/board/edits';
import { grouped } from '../../core/board/groups';
import { PERSON } from '../../core/board/journal';
import { openQuestion } from '../../core/board/replies';
import type { Limit } from '../../core/run/autopilot';
import { waitsOf } from '../../core/run/limits';
import { shorten } from '../../core/run/prose';
import type { Run } from '../../core/run/run';
import { cardLine, type Reply, tell } from '../output';
import { indent, nextCommand, nextLines, resultLines } from '../result-lines';
import { caller } from '../verb';

export async function digest(project: Project): Promise<Reply> {
  const board = await currentBoard(project);
  const { from } = board.digest;
  const touched = ({ number, outcome }: Run): boolean => !outcome || (number ?? 0) > from.runs;
  // An agent that reads the digest has not read it for the person.
  if (caller() === PERSON) await markDigestSeen(project, board);
  return replyOf(project, board, digestFrom(board), touched);
}

/** What has happened since the board was `before`. Trouble is a refusal; a spent budget is the plan working. */
export async function digestAfter(project: Project, before: Board, waited: boolean): Promise<Reply> {
  const board = await currentBoard(project);
  const all = digestFrom(board, before.totals);
  const digest = { ...all, halt: all.halt?.at === before.halt?.at ? undefined : all.halt };
  const failed = waited && digest.halt?.reason === 'trouble';
  if (failed) tell(wordDigest(digest));
  return replyOf(project, board, digest, isNewTo(before), failed);
}

export function isNewTo({ cards }: Board): (run: Run) => boolean {
  const known = new Set(cards.flatMap(({ runs }) => runs.map(({ id }) => id)));
  return ({ id }) => !known.has(id);
}

async function replyOf(
  project: Project,
  board: Board,
  digest: Digest,
  counts: (run: Run) => boolean,
  failed = false,
): Promise<Reply> {
  const groups = grouped(board);
  const work = await unappliedWork(project, board);
  const unapplied = work?.cards ?? [];
  const apart = work?.apart && wordApart(work.branch, work.apart);
  const touched = board.cards.filter((card) => card.runs.some(counts));
  const { landed, reported, results, attention, runs, costUsd, halt } = digest;
  const notifyFailure = await notifyFailureOf(project, board);
  const obstructed = groups.ready.filter(({ card }) => card.obstacle);
  const unapproved = groups.ready.flatMap(({ card }) => (card.unapproved ? card.id : []));
  const startable = groups.ready.length - unapproved.length;
  const now = Date.now();
  const waits = await waitsWithCards(project, board, now);
  const stalled = waits.length > 0 && (await isWakerGone(board));
  const head = (mark: string, { id, title }: Card): string => `  ${mark} ${id.padEnd(5)} ${title}`;
  return {
    failed,
    json: {
      cards: standingsOn(board, touched).map(viewOf),
      landed: idsOf(landed),
      reported: idsOf(reported),
      attention: idsOf(attention),
      unapplied: idsOf(unapplied),
      runs,
      costUsd,
      halt,
      waiting: waits.map(({ limit: { agent, cause, until }, cards }) => ({
        agent,
        reason: cause.kind,
        message: cause.detail,
        resetsAt: cause.resetsAt,
        until,
        secondsLeft: Math.ceil((until - now) / 1000),
        cards,
        stalled,
      })),
      apart,
      notifyFailure,
      needsYou: attention.map(needView),
      cannotStart: obstructed.map(({ card: { id, title, obstacle } }) => ({ id, title, reason: obstacle })),
      results: results.map(({ card: { id, title }, run }) => ({
        id,
        title,
        outcome: run.outcome,
        ...resultView(run),
      })),
    },
    text: () => [
      !failed && (touched.length > 0 ? wordDigest(digest) : t('No card was started.')),
      notifyFailure && wordNotifyFailure(notifyFailure),
      attention.length + obstructed.length > 0 && `\n${t('Needs You')}`,
      ...attention.flatMap((card) => [
        head(openQuestion(card) ? '?' : '!', card),
        ...indent([wordNeed(card), ...worthALook(card).map((text) => `⚠ ${text}`), ...nextLines(card)], 10),
      ]),
      ...obstructed.flatMap(({ card }) => [head('!', card), ...indent([card.obstacle ?? ''], 10)]),
      results.length > 0 && `\n${t('Done')}`,
      ...results.flatMap(({ card, run }) => [
        head('✓', card),
        ...indent([run.summary, ...resultLines(run)].filter(Boolean), 10),
      ]),
      groups.running.length > 0 && `\n${t('Running')}`,
      ...groups.running.map((standing) => `  • ${cardLine(standing)}`),
      waits.length > 0 && `\n${t('Waiting for a Limit')}`,
      ...waits.flatMap(({ limit, cards }) => [
        `  • ${wordWait(limit, now)}`,
        cards.length > 0 && `    ${t('Cards that wait for it: {0}', shorten(cards.join(', '), 200))}`,
      ]),
      stalled &&
        `  ${t('Nothing is running to end this wait. Run the same "junro run" command again, or open the project in the editor.')}`,
      groups.ready.length + unapplied.length > 0 && '',
      startable > 0 && t('Ready to start: {0}.', startable),
      unapproved.length > 0 &&
        t(
          'Waiting for your approval: {0}. Read each with "junro show", then use "junro approve".',
          shorten(unapproved.join(', '), 200),
        ),
      apart ??
        (unapplied.length > 0 &&
          t('Landed but not in your branch yet: {0}. "junro apply" brings the work in.', unapplied.length)),
    ],
  };
}

async function waitsWithCards(
  project: Project,
  board: Board,
  now: number,
): Promise<{ limit: Limit; cards: string[] }[]> {
  const waits = waitsOf(board, now);
  if (waits.length === 0) return [];
  const held = [...heldByLimits(board, await loadWorkflows(project.root), approvedReady(board), now)];
  return waits.map((limit) => ({ limit, cards: held.flatMap(([id, by]) => (by === limit ? id : [])) }));
}

const worthALook = ({ runs }: Card): string[] => runs.slice(-1).flatMap(wordWorthALook);

function needView(card: Card): object {
  const { id, title, runs } = card;
  const next = { worthALook: worthALook(card), nextAction: nextAction(card), command: nextCommand(card) };
  return {
    id,
    title,
    outcome: runs.at(-1)?.outcome,
    reason: wordNeed(card),
    question: openQuestion(card),
    ...next,
  };
}
