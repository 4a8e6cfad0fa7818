import { deepEqual } from 'node:assert/strict';
import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { atLeast, atMost, type Figure } from './figures';
import { againstIdeal, type Night, plainScript, projectFor, runAll } from './night';
import type { Stage } from './stage';
import { tasksOf } from './tasks';

const TRAIN = 8;
const CHECK_SECONDS = 3;
const [OPENER, BAD] = ['sh1', 'sh6'];

/**
 * One card lands `left` while the others are in their own checks, so that they all need a train. The bad card writes
 * `right`, which passes alone and fails beside `left`. Each check on the train notes how many of its cards it holds.
 */
const nightWith = (notes: string): Night => ({
  tasks: tasksOf(TRAIN + 1).map((task) => ({ ...task, after: [], done: false })),
  slots: TRAIN + 1,
  seconds: { setup: 2, agent: () => 2, check: CHECK_SECONDS },
  shell: {
    agent: `[ -f right ] && exit 1; case $JUNRO_CARD in ${OPENER}) date >left;; ${BAD}) date >right;; esac`,
    check: `cards=$(ls sh*.txt | grep -vc ${OPENER})
      if [ ! -f left ]; then
        echo >>'${notes}/checking'; until git cat-file -e junro/landed:left 2>/dev/null; do sleep 0.1; done
      elif [ $cards = 0 ]; then
        until [ "$(grep -sc '' '${notes}/checking')" = ${TRAIN} ]; do sleep 0.1; done; exit 0
      else
        echo $cards >>'${notes}/train'; if [ -f right ]; then sleep ${CHECK_SECONDS}; exit 1; fi
      fi`,
  },
});

export async function measureTrain(stage: Stage): Promise<Figure[]> {
  const notes = await mkdtemp(join(stage.folder, 'notes-'));
  const night = nightWith(notes);
  const project = await projectFor(stage, night);
  // The command fails because a card needs attention, so the board is asked instead.
  const argv = ['sh', '-c', '"$@" || true', 'sh', ...runAll(night)];
  const [{ ms }, plain] = await Promise.all([stage.run(argv, project.root), plainScript(stage, night)]);
  const { cards } = await project.store.read();
  const unlanded = cards.filter(({ status }) => status !== 'done').map(({ id }) => id);
  deepEqual(unlanded, [BAD]);
  const sizes = (await readFile(join(notes, 'train'), 'utf8')).trim().split('\n').map(Number);
  return [
    atLeast('Cards in the first train, one of them bad', sizes[0] ?? 0, TRAIN, ''),
    atLeast('Cards of the train that land', TRAIN - unlanded.length, TRAIN - 1, ''),
    atMost('Runs of the checks on the train', sizes.length, 7, ''),
    againstIdeal(night, 'The whole night', ms),
    plain,
  ];
}
