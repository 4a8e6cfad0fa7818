import { t } from '@vscode/l10n';
import { env, Uri, window } from 'vscode';
import * as z from 'zod';
import { openPullRequest } from '../../app/actions/cards';
import { wordCommits, wordPushOnly, wordShipped } from '../../app/shipping/outcome';
import { ship } from '../../app/shipping/ship';
import type { Shipment } from '../../app/shipping/shipment';
import { wordLogEntry } from '../../app/wording/terminal';
import { cardsById } from '../../core/board/board';
import { idsOf } from '../../core/board/edits';
import { pullOf } from '../../core/board/pull';
import { cardFrom, CardRef, cardsFrom, projectFrom, ProjectRef } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { log } from '../log';
import { planBehind, shipsWithItsGroup } from '../review/review-view';
import { oneLine, toastText } from '../text';
import type { Workspace } from '../workspace';
import { cancellably, confirm, mention } from './prompts';

/** A dialog does not scroll. */
const COMMITS_SHOWN = 15;

/** A plan on the Review tab. Its id is empty for the cards that come from no plan. */
const PlanRef = ProjectRef.extend({ plan: z.string() });

export function pullRequestCommands(workspace: Workspace): CommandTable {
  return {
    async 'junro.openPullRequest'(ref: unknown, selection: unknown) {
      if (ProjectRef.safeParse(ref).success && !CardRef.safeParse(ref).success) {
        const live = await projectFrom(workspace, ref);
        const plan = PlanRef.safeParse(ref).data?.plan;
        return live && (plan === undefined ? shipCards(live) : shipPlan(live, plan));
      }
      const found = await cardsFrom(workspace, [ref, selection], openPullRequest);
      if (!found) return;
      // A selection may take in research, which has nothing to ship.
      const landed = found.cards.filter(({ runs }) => runs.some(({ outcome }) => outcome === 'landed'));
      await shipCards(found.live, idsOf(landed.length > 0 ? landed : found.cards));
    },
    async 'junro.viewPullRequest'(ref: unknown) {
      const found = await cardFrom(workspace, ref, openPullRequest);
      await browse(found && pullOf(found.live.board, found.card)?.url);
    },
  };
}

async function browse(url?: string): Promise<void> {
  if (url && /^https?:/.test(url)) await env.openExternal(Uri.parse(url));
}

async function shipPlan(live: LiveProject, plan: string): Promise<void> {
  const { board } = live;
  const byId = cardsById(board);
  const cards = board.cards.filter(
    (card) => (planBehind(card, board, byId)?.id ?? '') === plan && shipsWithItsGroup(live, card, !!plan),
  );
  if (cards.length > 0) await shipCards(live, idsOf(cards));
  else mention(t('None of these cards has landed work to ship.'));
}

async function shipCards({ project }: LiveProject, ids?: string[]): Promise<void> {
  const shipped = await cancellably(t('Preparing the pull request…'), (signal, { report, cancel }) =>
    ship(project, {
      ids,
      signal,
      async confirm(shipment) {
        const answer = await ask(shipment);
        if (!answer) cancel();
        return { draft: !!answer?.draft };
      },
      log(entry) {
        log.info(wordLogEntry(entry)?.text ?? '');
        if (entry.type === 'command') report(entry.command);
        if (entry.type === 'check') report(wordLogEntry(entry)?.text ?? '');
      },
    }),
  );
  if (!shipped) return;
  const { url } = shipped.pull;
  const button = url ? t('View Pull Request') : t('Copy Description');
  void window
    .showInformationMessage(toastText(wordShipped(shipped).join(' ')), button)
    .then(async (pressed) => {
      if (pressed) await (url ? browse(url) : env.clipboard.writeText(shipped.text.body));
    });
}

async function ask(shipment: Shipment): Promise<{ draft: boolean } | undefined> {
  const { pull, ground, destination } = shipment;
  const { github } = destination.remotes;
  const commits = wordCommits(shipment).map((line) => `• ${oneLine(line, 100)}`);
  const more = commits.splice(COMMITS_SHOWN).length;
  const detail = [
    commits.length > 0
      ? t(
          'These commits will be checked on {0}, and then pushed to {1}:',
          ground.base.name,
          `${pull.remote}/${pull.branch}`,
        )
      : t('{0} has all the commits already.', pull.branch),
    ...commits,
    ...(more > 0 ? [t('and {0} more', more)] : []),
    '',
    typeof github === 'string'
      ? wordPushOnly(github)
      : t('The description will show the text of these cards and of their plan, with the proof.'),
  ];
  const [go, draft] = [commits.length > 0 ? t('Push') : t('Continue'), t('Push as Draft')];
  const [question, ...buttons] =
    typeof github === 'string'
      ? [t('Push to {0}?', pull.remote), go]
      : pull.number
        ? [t('Update pull request #{0}?', pull.number), go]
        : [
            t('Open a pull request into {0} of {1}?', pull.base, `${github.base.owner}/${github.base.name}`),
            go,
            draft,
          ];
  const answer = await confirm(question, detail.join('\n'), ...buttons);
  return answer ? { draft: answer === draft } : undefined;
}
