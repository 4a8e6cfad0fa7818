import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { CardAction, Performed } from '../../app/actions/action';
import { ACTIONS } from '../../app/actions/table';
import { currentBoard } from '../../app/change';
import type { Project } from '../../app/project';
import { wordProposal } from '../../app/wording/run';
import { cardOf, cardsOf } from '../../core/board/board';
import { idsOf } from '../../core/board/edits';
import { type ChoiceOptions, choicesFrom, followToDigest, mentionUnseen } from '../actions/run';
import { idList, withChoices, withLimitChoices } from '../flags';
import { cardsReply, type Reply, tell, watching } from '../output';
import { indent } from '../result-lines';
import { caller, personOnly, replying } from '../verb';

/** A verb for each action in the table that asks for one. */
export function addCardVerbs(program: Command): void {
  program.commandsGroup(t('Decide on cards:'));
  for (const action of ACTIONS) {
    const { verb, many } = action;
    if (!verb) continue;
    const command = program
      .command(`${verb.name} ${many ? '<id...>' : '<id>'}${verb.words ? ` <${verb.words}...>` : ''}`)
      .description(verb.description());
    if (verb.startsAgents) withChoices(command);
    if (verb.waitsForLimits) withLimitChoices(command);
    for (const [flags, description] of verb.options?.() ?? []) command.option(flags, description);
    if (!action.agentMay) command.hook('preAction', personOnly);
    command.action(replying((project) => perform(project, action, command)));
  }
}

async function perform(project: Project, action: CardAction, command: Command): Promise<Reply> {
  const [typed, ...words] = command.args;
  const options = command.opts<ChoiceOptions>();
  const given = action.verb?.words ? { ...options, [action.verb.words]: words.join(' ') } : options;
  const before = await currentBoard(project);
  const cards = action.many ? cardsOf(before, command.args.flatMap(idList)) : [cardOf(before, typed ?? '')];
  const [card] = cards;
  // A script may pass a list of ids that is empty.
  if (!card) return cardsReply(project, []);
  const call = {
    project,
    who: caller(),
    card,
    cards,
    choices: choicesFrom(options),
    watcher: action.slow ? watching() : {},
    report: tell,
  };
  const { sent, queued, says, followedBy, ...done }: Performed = (await action.run?.(
    call,
    action.args.parse(given),
  )) ?? { cards };
  if (sent) {
    mentionUnseen(sent.unseenFiles);
    return followToDigest(project, before, {
      runs: sent.started,
      queue: queued && { ids: idsOf(cards), choices: queued },
    });
  }
  const reply = await cardsReply(project, done.cards);
  if (says) tell(says);
  const next = ACTIONS.find(({ name }) => name === followedBy);
  if (next) {
    const lines = done.cards.flatMap(({ id, title, proposal }) => [
      `${id.padEnd(5)} ${title}`,
      ...indent(proposal ? [proposal.reason, ...wordProposal(proposal)] : [], 6),
    ]);
    const advice = t('Next: {0}', `junro ${next.verb?.name} ${idsOf(done.cards).join(' ')}`);
    return { json: [reply.json].flat(), text: () => [...lines, advice] };
  }
  const line = action.verb?.line;
  return line ? { ...reply, text: () => done.cards.map(line) } : reply;
}
