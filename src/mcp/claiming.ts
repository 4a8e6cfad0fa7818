import * as z from 'zod';
import { standingsOn } from '../app/cards/card-view';
import { currentBoard } from '../app/change';
import { claimAndOpen, folderOf, submitRun, untilRunnerIsDone } from '../app/runs/claims';
import { readBrief } from '../app/runs/run-files';
import { wordCause } from '../app/wording/cause';
import { wordEnding, wordStep } from '../app/wording/run';
import { type Board, cleanId } from '../core/board/board';
import { LIMITS } from '../core/board/edits';
import { refuse } from '../core/refusal';
import { type LiveRun, liveRunOf, liveRuns } from '../core/run/lifecycle';
import { hasRunner } from '../core/run/run';
import { type Call, tool } from './tool';

// Set-up and checks may take longer than a client waits, so they run in a runner and a repeated call resumes waiting.

export const claimCard = tool({
  name: 'claim_card',
  description:
    'Take a ready card, so that nobody else starts it. Returns a runId, the folder to work in (a git worktree of its own: edit only there) and the brief. The claim lasts while you stay connected. Finish with submit_card.',
  input: z.strictObject({ id: z.string().optional().describe('Leave out to take the first ready card.') }),
  async answer({ id }, call) {
    const { project, connection } = call;
    const { claims } = connection;
    const held = liveRuns(await currentBoard(project)).find(({ card, run }) =>
      id ? card.id === cleanId(id) && claims.has(run.id) : claims.get(run.id) === 'opening',
    );
    const claimed = held ?? (await claimAndOpen(project, await connection.name(), id || undefined));
    // Sub-agents share a connection, so a call without an id takes over a claim only if its result was never delivered.
    if (claims.get(claimed.run.id) !== 'submitted') claims.set(claimed.run.id, undefined);
    const live = await untilRunnerIsDone(project, claimed, call.patience);
    if (call.cancelled.aborted && !id) claims.set(claimed.run.id, 'opening');
    const { card, run } = live;
    if (run.outcome) return endOf(live, call);
    if (hasRunner(run)) return pending(live, `Call claim_card again with id "${card.id}" to wait on.`);
    return {
      id: card.id,
      runId: run.id,
      state: 'claimed',
      folder: folderOf(project, live),
      port: run.port,
      brief: await readBrief(project, run.id),
      next: 'Do the work in that folder, then call submit_card with the runId and your final answer.',
    };
  },
});

export const submitCard = tool({
  name: 'submit_card',
  description:
    "Hand in a card that you claimed. Junro commits the folder, runs the project's checks and its reviewer, if it has one, and lands the work if they pass. If not, you get the reasons and keep the claim: mend the work and submit again. If the call times out or says in_progress, repeat it to hear the result.",
  input: z.strictObject({
    runId: z.string().describe('From claim_card.'),
    answer: z
      .string()
      .trim()
      .min(1)
      .max(LIMITS.body)
      .describe(
        'Your final answer, as the brief describes it, with its "junro" block, about all of the work. For research, the whole report.',
      ),
  }),
  async answer({ runId, answer }, call) {
    const { project, connection } = call;
    const { claims } = connection;
    const board = await currentBoard(project);
    const unheard = claims.get(runId) === 'submitted' ? runOn(board, runId) : undefined;
    if (!unheard && !claims.has(liveRunOf(board, runId).run.id)) refuse({ kind: 'not-your-run', id: runId });
    const submitted = unheard ?? (await submitRun(project, runId, answer));
    claims.set(runId, 'submitted');
    const live = await untilRunnerIsDone(project, submitted, call.patience);
    const { card, run } = live;
    if ((run.outcome || !hasRunner(run)) && !call.cancelled.aborted) claims.set(runId, undefined);
    if (run.outcome) return endOf(live, call);
    if (hasRunner(run)) return pending(live, 'Change nothing. Call submit_card again to hear the result.');
    return {
      id: card.id,
      runId,
      state: 'returned',
      problem: run.cause && wordCause(run.cause),
      output: run.cause?.detail,
      folder: folderOf(project, live),
      next: 'Nothing has landed, and the card is still yours. Mend this in the folder, then call submit_card again.',
    };
  },
});

function runOn(board: Board, runId: string): LiveRun | undefined {
  return board.cards.flatMap((card) =>
    card.runs.flatMap((run) => (run.id === runId ? { card, run } : [])),
  )[0];
}

function pending({ card, run }: LiveRun, next: string): object {
  return { id: card.id, runId: run.id, state: 'in_progress', step: wordStep(run), next };
}

async function endOf({ card, run }: LiveRun, { project }: Call): Promise<object> {
  const group = standingsOn(await project.store.read(), [card])[0]?.group;
  return {
    id: card.id,
    state: run.outcome,
    group,
    summary: wordEnding(run),
    output: run.cause?.detail,
    files: run.files,
    proof: run.proof && { ...run.proof, checks: run.checks ?? [] },
    next:
      run.outcome === 'landed' && project.git
        ? 'The work is on the branch junro/landed, and its folder is gone. The person applies it to their own branch.'
        : run.question
          ? 'The question waits for the person, and your work is kept. Your claim is over: you may take another card.'
          : run.cause?.kind === 'needs'
            ? 'The card waits for those cards, and your work is kept. Your claim is over: you may take another card.'
            : 'Your claim is over. Anything more on this card is for the person to decide.',
  };
}
