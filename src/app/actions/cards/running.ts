import { t } from '@vscode/l10n';
import { liveRun } from '../../../core/board/card';
import { idsOf } from '../../../core/board/edits';
import { hasUnlandedWork } from '../../../core/board/work';
import { hasRunner, isWithPerson, startsAgents } from '../../../core/run/run';
import { sendCards } from '../../runs/send';
import { stopCards } from '../../runs/stop';
import { action, always, inGroup, type Situation } from '../action';

const withPerson = ({ card }: Situation): boolean => isWithPerson(liveRun(card));

export const sendCard = action({
  name: 'sendCard',
  label: () => t('Send to Agent'),
  icon: 'play',
  place: ['run', 1],
  applies: inGroup('ready'),
  prominent: always,
  many: true,
  sends: true,
  typed: 'run ID',
  run: async ({ project, cards, choices }) => ({
    cards,
    sent: await sendCards(project, choices, idsOf(cards)),
  }),
});

export const showTerminal = action({
  name: 'showTerminal',
  label: () => t('Show Terminal'),
  icon: 'terminal',
  place: ['run', 2],
  applies: ({ card }) => card.runs.length > 0,
  prominent: ({ card }) => [liveRun(card)].some((run) => run && hasRunner(run)),
  typed: 'log ID',
});

export const checkAndLand = action({
  name: 'checkAndLand',
  label: () => t('Check and Land'),
  icon: 'check-all',
  place: ['run', 3],
  applies: withPerson,
  prominent: always,
  typed: 'submit ID',
});

export const openWorkFolder = action({
  name: 'openWorkFolder',
  label: () => t('Open Its Files'),
  icon: 'folder-opened',
  place: ['run', 4],
  applies: ({ card, git }) => git && hasUnlandedWork(card),
  prominent: withPerson,
});

export const takeOver = action({
  name: 'takeOver',
  label: () => t('Take Over'),
  icon: 'person',
  place: ['run', 5],
  applies: inGroup('running', 'attention', 'ready'),
  prominent: ({ card }) => [liveRun(card)].some((run) => run && startsAgents(run)),
  shortcut: withPerson,
  next: 'take-over',
  typed: 'take-over ID',
});

export const startInteractive = action({
  name: 'startInteractive',
  label: () => t('Start Interactively'),
  icon: 'terminal',
  place: ['run', 6],
  applies: inGroup('ready'),
  typed: 'take-over ID',
});

export const stop = action({
  name: 'stop',
  label: () => t('Stop'),
  icon: 'debug-stop',
  place: ['run', 7],
  applies: inGroup('running'),
  prominent: always,
  many: true,
  typed: 'stop ID',
  async run({ project, cards }) {
    await stopCards(project, idsOf(cards));
    return { cards };
  },
});
