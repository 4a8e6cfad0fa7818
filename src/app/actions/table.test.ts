import { expect, test } from 'vitest';
import { contributes } from '../../../package.json';
import { cardsById } from '../../core/board/board';
import { boardOf } from '../../core/board/fixtures/boards';
import { standingOf } from '../../core/board/groups';
import { ACTIONS, offeredFor } from './table';

const run = (fields) => ({
  id: 'r',
  edits: true,
  mode: 'supervised',
  files: ['a.ts'],
  summary: '',
  ...fields,
});

function offered(fields, git = true) {
  const board = boardOf({ card: fields });
  const { buttons, others } = offeredFor({ ...standingOf(board.cards[0], cardsById(board)), git });
  return { buttons: buttons.map(({ name }) => name), others: others.map(({ name }) => name) };
}

test.each([
  ['is ready', {}, ['sendCard']],
  ['is paused', { paused: true }, ['resume']],
  ['runs', { status: 'running', runs: [run({})] }, ['showTerminal', 'takeOver', 'stop']],
  [
    'is with the person',
    { status: 'running', runs: [run({ mode: 'interactive' })] },
    ['checkAndLand', 'openWorkFolder', 'stop'],
  ],
  [
    'awaits review',
    { status: 'attention', runs: [run({ outcome: 'review' })] },
    ['reviewChanges', 'accept', 'requestChanges'],
  ],
  [
    'asks',
    { status: 'attention', runs: [run({ outcome: 'question', question: { text: '?', options: [] } })] },
    ['answer', 'retry'],
  ],
  ['has landed', { status: 'done', runs: [run({ outcome: 'landed' })] }, []],
])('the buttons of a card that %s', (_, fields, buttons) => {
  expect(offered(fields).buttons).toEqual(buttons);
});

test('Discard is offered only in git, and only for work that is there', () => {
  const failed = (fields) => ({ status: 'attention', runs: [run({ outcome: 'failed', ...fields })] });
  expect(offered(failed({})).others).toContain('discard');
  expect(offered(failed({}), false).others).not.toContain('discard');
  expect(offered(failed({ files: [] })).others).not.toContain('discard');
});

test('every action is a command of the editor, with a place of its own in the menu', () => {
  const commands = contributes.commands.map(({ command }) => command);
  expect(ACTIONS.filter(({ name }) => !commands.includes(`junro.${name}`))).toEqual([]);
  expect(new Set(ACTIONS.map(({ place }) => place.join())).size).toBe(ACTIONS.length);
});
