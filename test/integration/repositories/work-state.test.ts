import { expect } from 'vitest';
import { ACTIONS, offeredFor } from '../../../src/app/actions/table';
import { currentWorkState } from '../../../src/app/landing/unapplied';
import { applyLanded } from '../../../src/app/landing/apply';
import { openProject } from '../../../src/app/project';
import { cardOf, cardsById } from '../../../src/core/board/board';
import { standingOf } from '../../../src/core/board/groups';
import { generator } from '../../faults/random';
import { DIST } from '../support/repo';
import { scenario } from '../support/scenario';

const STEPS = 9;
const OFFERED = [
  'sendCard',
  'accept',
  'discard',
  'retry',
  'revertCard',
  'reopen',
  'resume',
  'markDone',
  'archive',
  'requestChanges',
];
const typed = (name, id, random) =>
  ({
    sendCard: ['run', id, '--agent', 'test'],
    requestChanges: ['retry', id, '--agent', 'test', '--note', 'More'],
    retry: ['retry', id, '--agent', 'test'],
    markDone: ['done', id, random(2) ? '--land' : '--discard'],
  })[name] ?? [ACTIONS.find((each) => each.name === name).verb.name, id];

// Each session writes a file of its own, so git alone can say where the card's work is.
for (let seed = 1; seed <= 6; seed++)
  scenario(
    `every offered action works, and the card's work is where git has it (seed ${seed})`,
    { config: { checks: {} } },
    async (repo) => {
      const random = generator(seed * 7919);
      const id = await repo.add('A card', { does: `write('take' + attempt + '.txt'); done('Wrote.')` });
      const project = await openProject(repo.root, DIST);
      const takesIn = (ref) =>
        repo.git('for-each-ref', `refs/heads/${ref}`)
          ? repo
              .git('ls-tree', '--name-only', ref)
              .split('\n')
              .filter((file) => file.startsWith('take'))
          : [];
      const steps = [];
      for (let step = 0; step < STEPS; step++) {
        const before = await project.store.read();
        const { buttons, others } = offeredFor({
          ...standingOf(cardOf(before, id), cardsById(before)),
          git: true,
        });
        const names = [
          'apply',
          ...[...buttons, ...buttons, ...buttons, ...others]
            .map(({ name }) => name)
            .filter((name) => OFFERED.includes(name)),
        ];
        const name = names[random(names.length)];
        steps.push(name);
        await (name === 'apply' ? applyLanded(project) : repo.junro(...typed(name, id, random)));

        const board = await project.store.read();
        const [kept, landed, applied] = [`junro/card/${id}`, 'junro/landed', 'main'].map(takesIn);
        const inGit = kept.some((file) => !landed.includes(file))
          ? /kept|awaiting-review/
          : landed.length === 0
            ? /none|undone|discarded/
            : landed.every((file) => applied.includes(file))
              ? /applied/
              : /landed/;
        expect(await currentWorkState(project, board, cardOf(board, id)), steps.join(', ')).toMatch(inGit);
      }
    },
  );
