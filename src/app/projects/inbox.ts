import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { type Board, cleanId } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { addCards, editCard, idsOf } from '../../core/board/edits';
import { type Act, PERSON } from '../../core/board/journal';
import { applyVerb } from '../../core/board/verbs';
import { refuse } from '../../core/refusal';
import { exists } from '../../store/read';
import { Store } from '../../store/store';
import { suggesterFor } from '../cards/cards';
import { change } from '../change';
import { openProject, type Project } from '../project';
import { homeFolder } from './home';
import { rememberProject } from './known-projects';

type Move = NonNullable<Card['moving']>;

const now = (): Act => ({ who: PERSON, at: Date.now() });
const inboxCard = ({ cards }: Board, id: string): Card =>
  cards.find((card) => card.id === cleanId(id)) ?? refuse({ kind: 'not-in-inbox', id });

/** Inbox cards belong to no project yet, so they have no prerequisites and no workflow. */
export class Inbox {
  readonly store = new Store(join(homeFolder(), 'inbox'), 'in');

  /** `programs` is needed to open the destination project when an interrupted move is finished. */
  constructor(private readonly programs: string) {}

  /** Finishes interrupted moves first. A card whose project cannot be reached is still listed. */
  async cards(): Promise<Card[]> {
    const { cards } = await this.store.read();
    if (!cards.some(({ moving }) => moving)) return cards;
    for (const card of cards) if (card.moving) await this.deliver(card, card.moving).catch(() => undefined);
    return (await this.store.read()).cards;
  }

  add(title: string, body?: string): Promise<Card> {
    return this.store.update((board) => {
      const [card] = addCards(board, [{ title, body, workflow: '', origin: { kind: 'person' } }], now());
      return card ?? refuse({ kind: 'empty-title' });
    });
  }

  rename(id: string, title: string): Promise<Card> {
    return this.store.update((board) => editCard(board, inboxCard(board, id).id, { title }, now()));
  }

  delete(ids: string[]): Promise<Card[]> {
    return this.store.update((board) =>
      applyVerb(
        board,
        'delete',
        ids.map((id) => inboxCard(board, id).id),
        now(),
      ),
    );
  }

  /**
   * Two boards cannot change in one transaction, so a move has three steps that are safe to repeat. The card is marked
   * with its destination, added there with a record of the move, and removed here. Any process that finds a marked card
   * finishes the move. Returns the card's id in the project.
   */
  async move(id: string, project: Project): Promise<string> {
    const { moving: earlier } = inboxCard(await this.store.read(), id);
    // The project is tested first, so that a card is never marked for a project that would refuse it.
    await Promise.all([suggesterFor(project), project.store.update(() => undefined)]);
    const abandoned = earlier && !(await exists(earlier.root)) ? earlier.key : undefined;
    const wanted = { root: project.root, key: randomUUID() };
    const { card, move } = await this.store.update((board) => {
      const found = inboxCard(board, id);
      if (!found.moving || found.moving.key === abandoned) found.moving = wanted;
      return { card: found, move: found.moving };
    });
    const newId = await this.deliver(card, move);
    return move.root === project.root
      ? newId
      : refuse({ kind: 'already-moving', id: card.id, root: move.root });
  }

  private async deliver({ id, title, body }: Card, { root, key }: Move): Promise<string> {
    const project = await openProject(root, this.programs);
    const { workflow, reason } = (await suggesterFor(project))(title, body);
    const arriving = { title, body, workflow, workflowReason: reason, origin: { kind: 'person' as const } };
    // The record of the move outlives the card, so repeating the move cannot bring back a deleted card.
    const newId = await change(project, PERSON, (board, act) => {
      return (board.mentioned[`inbox ${key}`] ??= idsOf(addCards(board, [arriving], act)).join());
    });
    await this.store.update((board) => {
      if (board.cards.some((card) => card.moving?.key === key)) applyVerb(board, 'delete', [id], now());
    });
    await rememberProject(project);
    return newId;
  }
}
