import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { Project } from '../../app/project';
import { checkAndLand, openInThisTerminal, takeOver } from '../../app/runs/take-over';
import { wordCause } from '../../app/wording/cause';
import { wordEnding, wordOutcome } from '../../app/wording/run';
import { usualChoices } from '../../core/run/choices';
import { cardsReply, type Reply, tell } from '../output';

export async function takeCardOver(
  project: Project,
  id: string,
  { agent }: { agent?: string },
  command: Command,
): Promise<Reply> {
  const takenOver = await takeOver(project, id, usualChoices(await project.store.read(), agent), agent);
  const { card, run, folder, argv } = takenOver;
  if (!command.optsWithGlobals<{ json?: boolean }>().json) {
    if (!argv) tell(t('{0} has no interactive session, so this is a shell in {1}.', run.agent, folder));
    await openInThisTerminal(takenOver);
  }
  const now = (await project.store.read()).cards.find((each) => each.id === card.id);
  return {
    json: { id: card.id, run: run.id, folder, argv },
    text: () => [
      now?.status === 'running' &&
        t('{0} is still with you. "junro submit {0}" checks and lands it.', card.id),
    ],
  };
}

export async function submit(project: Project, id: string, { answer }: { answer?: string }): Promise<Reply> {
  const { card, run } = await checkAndLand(project, id, answer);
  const { outcome, cause } = run;
  if (!outcome && cause) {
    tell([cause.detail?.trim(), wordCause(cause)].filter(Boolean).join('\n'));
    tell(t('Nothing has landed. Mend the work, then submit it again.'));
  }
  return {
    json: (await cardsReply(project, [card])).json,
    text: () => [outcome && `${card.id}  ${wordOutcome(outcome)}  ${wordEnding(run)}`.trimEnd()],
    failed: !outcome || outcome === 'failed',
  };
}
