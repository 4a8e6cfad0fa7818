// Adds and claims cards through the real store until it is killed, printing each change that was acknowledged.
import { writeSync } from 'node:fs';
import { addCards } from '../../src/core/board/edits';
import { claim } from '../../src/core/run/lifecycle';
import { Store } from '../../src/store/store';

const [folder, name] = process.argv.slice(2);
const store = new Store(folder, 'f');
const act = { who: name, at: 0 };

async function main() {
  for (let n = 0; ; n++) {
    const title = `${name}.${n}`;
    const [added] = await store.update((board) =>
      addCards(board, [{ title, workflow: 'build', origin: { kind: 'person' } }], act),
    );
    writeSync(1, `added ${added.id} ${title}\n`);
    const claimed = await store.update((board) => {
      const card = board.cards.find(({ status }) => status === 'open');
      return (
        card &&
        claim(
          board,
          card,
          { id: title, workflow: 'build', edits: true, agent: name, mode: 'claimed', attempts: 1 },
          act,
        )
      );
    });
    if (claimed) writeSync(1, `claimed ${claimed.card.id} ${title}\n`);
  }
}
main();
