import type { CardAction, Performed } from '../../app/actions/action';
import { ACTIONS, buttonLabel } from '../../app/actions/table';
import { idsOf } from '../../core/board/edits';
import { PERSON } from '../../core/board/journal';
import { CardRef, cardsFrom, refTo } from '../card-ref';
import type { CommandTable } from '../command';
import type { DiffComments } from '../review/diff-comments';
import { choices } from '../settings';
import type { Terminals } from '../terminals/terminals';
import type { Workspace } from '../workspace';
import { offerChecksOnce } from './checks';
import { dialogs } from './dialogs';
import type { Diffs } from './diffs';
import { cancellably, type Underway, mention, withProgress } from './prompts';
import { hasJustStarted, showSent } from './run';

/** A command for each action in the table that has a use case. Its arguments may come beside the card's `root` and `id`. */
export function actionCommands(
  workspace: Workspace,
  terminals: Terminals,
  diffs: Diffs,
  comments: DiffComments,
): CommandTable {
  const underWay = new Set<string>();

  async function perform(action: CardAction, ref: unknown, selection: unknown): Promise<void> {
    const inDiff = action.place[0] === 'review' && !CardRef.safeParse(ref).success && diffs.inFront;
    const found = await cardsFrom(workspace, [inDiff || ref, selection], action);
    const card = found?.cards[0];
    if (!found || !card) return;
    const { live, cards } = found;
    const { project } = live;
    const key = [action.name, project.root, ...idsOf(cards)].join(' ');
    // The second half of a double click.
    if (underWay.has(key) || (action.sends && hasJustStarted(card))) return;
    underWay.add(key);
    try {
      if (action.sends && !(await offerChecksOnce(project))) return;
      const call = { project, who: PERSON, card, cards, choices: choices(project.root), watcher: {} };
      const given = action.args.parse(CardRef.safeParse(ref).success ? ref : {});
      const filled =
        action.name === 'requestChanges' ? await comments.addTo(given, refTo(live, card)) : { given };
      if (!filled) return;
      const args = action.ask ? await action.ask(dialogs, call, filled.given) : filled.given;
      if (!args) return;
      const title = `${buttonLabel(action, card)}: ${idsOf(cards).join(', ')}`;
      const run = async (signal?: AbortSignal, underway?: Underway): Promise<Performed | undefined> =>
        action.run?.({ ...call, watcher: { signal }, report: underway?.report }, args);
      const done = await (action.slow ? cancellably(title, run) : withProgress(title, run));
      await filled.onSent?.();
      if (done?.says) mention(done.says);
      if (done?.sent) await showSent(live, terminals, done.sent);
      const next = ACTIONS.find(({ name }) => name === done?.followedBy);
      const refs = done?.cards.map((each) => refTo(live, each)) ?? [];
      if (next) await perform(next, refs[0], refs);
    } finally {
      underWay.delete(key);
    }
  }

  return Object.fromEntries(
    ACTIONS.filter((action) => 'run' in action).map((action) => [
      `junro.${action.name}`,
      (ref: unknown, selection: unknown) => perform(action, ref, selection),
    ]),
  );
}
