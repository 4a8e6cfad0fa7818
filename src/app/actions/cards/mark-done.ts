import { t } from '@vscode/l10n';
import * as z from 'zod';
import { type Card, liveRun } from '../../../core/board/card';
import { idsOf } from '../../../core/board/edits';
import { hasUnlandedWork } from '../../../core/board/work';
import { refuse } from '../../../core/refusal';
import { hasRunner } from '../../../core/run/run';
import { actOnCards } from '../../cards/cards';
import { keptWork } from '../../landing/diff';
import { acceptWork, discardWork, requireUnblocked } from '../../landing/review';
import { stopCards } from '../../runs/stop';
import { nameOf } from '../../wording/board';
import { action, type Call, isIdle } from '../action';

const isHeldByHand = (card: Card): boolean => [liveRun(card)].some((run) => run && !hasRunner(run));

/** The cards whose dependents would run without their work, if they were simply marked done. */
async function cardsWithWork({ project, cards }: Call): Promise<Card[]> {
  const found = [];
  for (const card of project.git ? cards.filter(hasUnlandedWork) : [])
    if (
      (card.status !== 'running' || isHeldByHand(card)) &&
      (await keptWork(project, card.id))?.changes.length
    )
      found.push(card);
  return found;
}

export const markDone = action({
  name: 'markDone',
  label: () => t('Mark Done'),
  icon: 'check',
  place: ['state', 2],
  applies: (situation) => isIdle(situation) || isHeldByHand(situation.card),
  many: true,
  verb: {
    name: 'done',
    description: () => t('mark cards done'),
    options: () => [
      ['--land', t('check and land the work that they have')],
      ['--discard', t('throw away the work that they have')],
    ],
  },
  args: z.object({ land: z.boolean().optional(), discard: z.boolean().optional() }),
  async ask(dialogs, call, given) {
    const withWork = await cardsWithWork(call);
    if (withWork.length === 0) return given;
    const answer = await dialogs.confirm(
      t('The work of {0} has not landed.', withWork.map(nameOf).join(', ')),
      t('Land it if the checks pass, or discard it for good? The cards that come after get only what lands.'),
      t('Land It'),
      t('Discard It'),
    );
    return answer ? { land: answer === t('Land It'), discard: answer === t('Discard It') } : undefined;
  },
  async run(call, { land, discard }) {
    const { project, cards, choices, who } = call;
    const withWork = await cardsWithWork(call);
    if (withWork[0] && !!land === !!discard) refuse({ kind: 'has-work', id: withWork[0].id });
    // Every refusal comes first, so that a refused command has stopped, landed and deleted nothing.
    const running = cards.find((card) => card.status === 'running' && !isHeldByHand(card));
    if (running) refuse({ kind: 'still-running', id: running.id });
    const toLand = land ? withWork : [];
    const board = await project.store.read();
    const rest = cards.filter((card) => !toLand.includes(card));
    for (const card of toLand)
      requireUnblocked(board, { ...card, after: card.after.filter((id) => !idsOf(rest).includes(id)) });

    const held = withWork.filter(isHeldByHand);
    if (held.length > 0) await stopCards(project, idsOf(held));
    // A card is done before its work goes, or autopilot could start it in between.
    if (rest.length > 0) await actOnCards(project, 'done', idsOf(rest), who);
    const started = [];
    for (const { id } of withWork) {
      if (land) started.push(...[(await acceptWork(project, id, choices)) ?? []].flat());
      else await discardWork(project, id);
    }
    return { cards, sent: started.length > 0 ? { started, heldBack: [], unseenFiles: [] } : undefined };
  },
});
