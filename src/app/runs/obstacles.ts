import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { type Board, cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { ancestorsOf } from '../../core/board/prerequisites';
import { type Refusal, refusalOf } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { landedRuns } from '../../core/run/run';
import type { Workflow } from '../../core/workflow/workflow';
import { isAncestor } from '../../git/git';
import { cardsIn } from '../../git/history';
import { loadConfig } from '../config/config';
import { landedStateOf } from '../landing/landed-state';
import { cardsMissingFrom } from '../landing/missing-work';
import type { Project } from '../project';
import { wordRefusal } from '../wording/refusal';
import { runStartFor } from './launch';
import { unseenFilesNamedBy } from './unseen-files';

// What keeps a single card from starting. It stays ready, it says why, and the others run meanwhile.

export type Obstacles = Map<string, Refusal>;

/** Cards further down will not start for a while, and each run looks again for itself. */
const MOST_LOOKED_AT = 100;

export async function obstaclesTo(
  project: Project,
  board: Board,
  candidates: Card[],
  workflows: readonly Workflow[],
  choices: RunChoices,
): Promise<Obstacles> {
  const { agents } = await loadConfig(project.root);
  const probes = new Map<string, Promise<void>>();
  const obstacles: Obstacles = new Map();
  const editing = new Set<Card>();
  const cards = candidates.slice(0, MOST_LOOKED_AT);
  for (const card of cards) {
    try {
      const { agent, edits } = runStartFor(card, workflows, choices);
      if (edits) editing.add(card);
      // Trouble with the person's usual agent is no single card's. An engine has its own agents.
      if (agent === choices.agent) continue;
      if (choices.engine) {
        resolveAgent(agent, agents);
        continue;
      }
      if (!probes.has(agent)) probes.set(agent, requireAgent(resolveAgent(agent, agents), project.root));
      await probes.get(agent);
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      obstacles.set(card.id, refusal);
    }
  }
  return new Map([
    ...(await obstaclesInGit(project, board, cards, (card) => editing.has(card))),
    ...obstacles,
  ]);
}

/** What a card needs that its worktree would lack: a file that it names, or the work of a card that came before it. */
export async function obstaclesInGit(
  project: Project,
  board: Board,
  cards: Card[],
  edits: (card: Card) => boolean,
  stay = false,
): Promise<Obstacles> {
  const obstacles: Obstacles = new Map();
  if (!project.git) return obstacles;
  for (const [{ id }, file] of await unseenFilesNamedBy(project.root, cards.filter(edits)))
    obstacles.set(id, { kind: 'uncommitted-file', file });

  const byId = cardsById(board);
  const before = (card: Card): Card[] => ancestorsOf(card, byId).filter(({ status }) => status === 'done');
  const earlier = [...new Set(cards.flatMap(before))];
  if (earlier.length === 0 || !board.base) return obstacles;
  const { branch, tip, landed, pending, unpulled } = await landedStateOf(project, board, stay);
  const apart = landed && (pending.length > 0 || unpulled) && board.base.apart?.tip === tip;
  const unapplied = new Set(cardsIn(pending));
  const lacked = await cardsMissingFrom(
    project.root,
    apart ? landed : tip,
    earlier.filter(({ id }) => !unapplied.has(id)),
  );
  const missing = new Set(
    unpulled && !apart ? await cardsMissingFrom(project.root, unpulled.commit, lacked) : lacked,
  );
  // Work that the person did themselves is in their own commits.
  if (apart && !(await isAncestor(project.root, tip, landed)))
    for (const card of earlier)
      if (landedRuns(card).length === 0 && card.runs.at(-1)?.outcome !== 'reported') missing.add(card);
  for (const card of missing.size > 0 ? cards : []) {
    const lacking = before(card).find((each) => missing.has(each));
    if (lacking)
      obstacles.set(card.id, { kind: apart ? 'work-apart' : 'work-missing', id: lacking.id, branch });
  }
  return obstacles;
}

/** Leaves on each card the reason why it does not start, for every view to show. */
export function noteObstacles(cards: Card[], obstacles: Obstacles): void {
  for (const [index, card] of cards.entries()) {
    const refusal = obstacles.get(card.id);
    if (refusal || index < MOST_LOOKED_AT) card.obstacle = refusal && wordRefusal(refusal);
  }
}
