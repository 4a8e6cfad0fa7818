import { t } from '@vscode/l10n';
import * as z from 'zod';
import { openQuestion } from '../../../core/board/replies';
import { refuse } from '../../../core/refusal';
import { landedRuns, startsAgents } from '../../../core/run/run';
import { allowCommand as allow, answerCard, deniedCommands, retryCard } from '../../landing/review';
import { nameOf } from '../../wording/board';
import { action, type Call, inGroup, isUpForReview, type Performed } from '../action';

const needsAttention = inGroup('attention');

const RetryArgs = z.object({
  note: z.string().optional(),
  research: z.boolean().optional(),
  allow: z.boolean().optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
});

/** The agent that was at work on the card goes on with it, unless another is named. */
async function runAgain(
  { project, card, choices }: Call,
  args: z.infer<typeof RetryArgs>,
): Promise<Performed> {
  if (args.allow) for (const command of await deniedCommands(project, card)) await allow(project, command);
  const { agent, model } = (!args.agent && card.runs.findLast(startsAgents)) || choices;
  const queued = { ...choices, agent, model: args.model ?? model };
  const changes = { note: args.note, workflow: args.research ? 'research' : undefined };
  return { cards: [card], sent: await retryCard(project, card.id, queued, changes), queued };
}

export const answer = action({
  name: 'answer',
  label: () => t('Answer Question'),
  buttonLabel: () => t('Answer'),
  icon: 'comment',
  place: ['run', 0],
  applies: ({ card }) => !!openQuestion(card),
  next: 'answer',
  typed: 'answer ID "…"',
  verb: {
    name: 'answer',
    description: () => t("answer a card's question, which makes it ready again"),
    words: 'text',
  },
  args: z.object({ text: z.string().optional() }),
  async ask(dialogs, { card }, given) {
    const question = openQuestion(card) ?? refuse({ kind: 'no-question', id: card.id });
    const text =
      given.text ?? (await dialogs.write(t('{0} asks', nameOf(card)), question.text, question.options));
    return text?.trim() ? { text } : undefined;
  },
  run: async ({ project, card, who }, { text = '' }) => ({
    cards: [await answerCard(project, card.id, text, who)],
  }),
});

export const retry = action({
  name: 'retry',
  label: () => t('Retry'),
  icon: 'debug-restart',
  place: ['run', 10],
  applies: needsAttention,
  prominent: (situation) => !isUpForReview(situation),
  next: 'retry',
  verb: {
    name: 'retry',
    description: () => t('run a card again, on the work that it has so far'),
    startsAgents: true,
    options: () => [
      ['--note <text>', t('what to change')],
      ['--research', t('run the same text once as research')],
      ['--allow', t('first allow, in this project, the commands that the agent was refused')],
    ],
  },
  args: RetryArgs,
  run: runAgain,
});

export const rerunAsResearch = action({
  name: 'rerunAsResearch',
  label: () => t('Rerun as Research'),
  icon: 'search',
  place: ['run', 11],
  applies: needsAttention,
  next: 'rerun-as-research',
  typed: 'retry --research ID',
  run: (call) => runAgain(call, { research: true }),
});

export const allowCommand = action({
  name: 'allowCommand',
  label: () => t('Allow Command…'),
  icon: 'unlock',
  place: ['run', 12],
  applies: (situation) => needsAttention(situation) && !!situation.card.runs.at(-1)?.denied?.length,
  next: 'allow-command',
  typed: 'retry --allow ID',
  // The commands are an agent's own words, so the person sees each in full before it is allowed.
  async ask(dialogs, { project, card }) {
    const detail = [
      ...(await deniedCommands(project, card)),
      t('It is saved under "allowedCommands" in .junro/config.json.'),
    ];
    const question = t('Let agents run this in {0} from now on?', project.name);
    return (await dialogs.confirm(question, detail.join('\n\n'), t('Allow and Retry'))) ? {} : undefined;
  },
  run: (call) => runAgain(call, { allow: true }),
});

export const requestChanges = action({
  name: 'requestChanges',
  label: () => t('Request Changes…'),
  place: ['review', 3],
  applies: ({ card, group }) => group === 'attention' || (group === 'done' && landedRuns(card).length > 0),
  prominent: isUpForReview,
  typed: 'retry ID --note "…"',
  args: z.object({ note: z.string().optional() }),
  async ask(dialogs, { card }, given) {
    const title = t('Request changes to {0}', nameOf(card));
    const note =
      given.note ??
      (await dialogs.write(title, t('The agent goes on from its work so far, with this note.')));
    return note?.trim() ? { note } : undefined;
  },
  run: runAgain,
});
