import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { createCards, moveCards, updateCard } from '../../app/cards/cards';
import type { Project } from '../../app/project';
import type { CardChanges } from '../../core/board/edits';
import { PERSON } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import { idList, moreIds, named, repeated } from '../flags';
import { cardsReply, type Reply } from '../output';
import { caller, personOnly, replying } from '../verb';

export function addEditVerbs(program: Command): void {
  program.commandsGroup(t('Change cards:'));
  withFields(program.command('add <title>').description(t('add a card'))).action(replying(add));
  withFields(program.command('edit <id>').description(t('change a card')))
    .option('--title <text>', t('a new title'))
    .action(replying(edit));
  program
    .command('rank <id...>')
    .description(t('move cards to the top of the order'))
    .option('--before <id>', t('move them just above this card instead'))
    .hook('preAction', personOnly)
    .action(replying(rank));
  program
    .command('claim [id]')
    .description(t('take a ready card, so that nobody else starts it'))
    .requiredOption('--as <name>', t('who takes it'), named)
    .action(replying(claim));
  program
    .command('restore')
    .description(t('replace a damaged board with its newest backup'))
    .hook('preAction', personOnly)
    .action(replying(restore));
}

function withFields(command: Command): Command {
  return command
    .option('--body <text>', t('the goal'))
    .option('--done-when <text>', t('a condition for being done; repeat for more'), repeated)
    .option('--after <ids>', t('the prerequisites, separated by commas'), moreIds)
    .option('--workflow <name>', t('research, build, test, docs or one of your own'))
    .option('--agent <name>', t('the agent for this card'))
    .option('--model <name>', t('the model for this card'));
}

async function add(project: Project, title: string, fields: CardChanges): Promise<Reply> {
  const unapproved = caller() !== PERSON || undefined;
  return cardsReply(project, await createCards(project, [{ ...fields, title, unapproved }], caller()));
}

async function edit(project: Project, id: string, fields: CardChanges): Promise<Reply> {
  return cardsReply(project, [await updateCard(project, id, fields, caller())]);
}

async function rank(project: Project, ids: string[], { before }: { before?: string }): Promise<Reply> {
  const top = (await project.store.read()).cards[0]?.id;
  return cardsReply(project, await moveCards(project, ids.flatMap(idList), before ?? top));
}

async function claim(project: Project, id: string | undefined, options: { as: string }): Promise<Reply> {
  const { claimCard } = await import('../../app/runs/claims');
  return cardsReply(project, [(await claimCard(project, options.as, id)).card]);
}

async function restore(project: Project): Promise<Reply> {
  const whole = await project.store.read().catch(() => undefined);
  if (whole?.revision) refuse({ kind: 'not-damaged' });
  const { cards, revision } = await project.store.restore();
  return {
    json: { cards: cards.length, revision },
    text: () => [t('Restored the board. Cards: {0}.', cards.length)],
  };
}
