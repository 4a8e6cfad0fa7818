import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { diffOfCard } from '../../app/landing/diff';
import { acceptWork, discardWork } from '../../app/landing/review';
import { readReport } from '../../app/runs/run-files';
import type { Card } from '../../core/board/card';
import { cardFrom, CardRef, refTo } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { choices } from '../settings';
import type { Terminals } from '../terminals/terminals';
import { labelText } from '../text';
import type { Workspace } from '../workspace';
import { needsAttention, rerun } from './attention';
import type { Diffs } from './diffs';
import { confirm, nameOf, withProgress } from './prompts';

/** A dialog does not scroll, so a longer answer is left to Open Report. */
const SHOWN = { lines: 15, characters: 1000 };

/** Looking at a card's work, and deciding on it. */
export function reviewCommands(workspace: Workspace, terminals: Terminals, diffs: Diffs): CommandTable {
  const decision =
    (placeHolder: string, decide: (live: LiveProject, card: Card) => Promise<unknown>) =>
    async (ref: unknown): Promise<void> => {
      const target = CardRef.safeParse(ref).data ?? diffs.inFront ?? ref;
      const found = await cardFrom(workspace, target, { placeHolder, fits: needsAttention });
      if (found) await decide(found.live, found.card);
    };
  return {
    async 'junro.reviewChanges'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Review the changes of which card?'),
        fits: ({ card }) => card.status === 'attention' || card.runs.at(-1)?.outcome === 'landed',
      });
      if (found) await review(found.live, found.card, diffs);
    },
    'junro.accept': decision(t('Accept the work of which card?'), async ({ project }, { id }) =>
      withProgress(t('Landing {0}…', id), () => acceptWork(project, id, choices(project.root))),
    ),
    'junro.requestChanges': decision(t('Request changes to which card?'), async (live, card) => {
      const note = await window.showInputBox({
        title: labelText(t('Request changes to {0}', nameOf(card))),
        prompt: t('The agent goes on from its work so far, with this note.'),
        ignoreFocusOut: true,
      });
      if (note?.trim()) await rerun(live, terminals, card, { note });
    }),
    'junro.discard': decision(t('Discard the work of which card?'), discard),
  };
}

async function review(live: LiveProject, card: Card, diffs: Diffs): Promise<void> {
  const { project } = live;
  const last = card.runs.at(-1);
  const undecided = card.status === 'attention';
  if (undecided && !(project.git && last?.edits)) return decideUnseen(live, card);
  const diff = await withProgress(t('Reading the changes…'), () => diffOfCard(project, card.id));
  if (diff.changes.length === 0 && undecided) return decideUnseen(live, card);
  if (!undecided) return diffs.open(live, t('Landed: {0}', nameOf(card)), diff);
  const isCurrent = (): boolean =>
    live.board.cards.some(({ status, runs }) => status === 'attention' && runs.at(-1)?.id === last?.id);
  await diffs.open(live, t('Review: {0}', nameOf(card)), diff, { ...refTo(live, card), isCurrent });
}

/** With no diff to look at, the agent's own account is what there is to decide on. */
async function decideUnseen(live: LiveProject, card: Card): Promise<void> {
  const run = card.runs.at(-1);
  const account = ((run && (await readReport(live.project, run.id))) ?? run?.summary ?? '').trim();
  const opening = account.slice(0, SHOWN.characters).split('\n', SHOWN.lines).join('\n');
  const decisions = new Map([
    [t('Accept'), 'junro.accept'],
    [t('Request Changes'), 'junro.requestChanges'],
    [t('Open Report'), 'junro.openReport'],
  ]);
  const answer = await confirm(
    run?.edits && !live.project.git
      ? t('Outside git there is no diff: {0} worked in the folder itself.', card.id)
      : t('{0} changed no files.', nameOf(card)),
    opening === account ? account : `${opening}…`,
    ...decisions.keys(),
  );
  const command = decisions.get(answer ?? '');
  if (command) await commands.executeCommand(command, refTo(live, card));
}

async function discard({ project }: LiveProject, card: Card): Promise<void> {
  const answer = await confirm(
    t('Discard the work of {0}?', nameOf(card)),
    project.git
      ? t('Its changes are deleted for good. The card stays, paused.')
      : t('The card stays, paused. Outside git, Junro cannot undo what the agent changed in the folder.'),
    t('Discard'),
  );
  if (answer) await withProgress(t('Discarding…'), () => discardWork(project, card.id));
}
