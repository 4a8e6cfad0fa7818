import { standingsOn, viewOf } from '../../app/cards/card-view';
import { exportJson, markdownOf } from '../../app/cards/export';
import { importCards } from '../../app/import/import';
import { wordImported, wordWarnings } from '../../app/import/summary';
import type { Project } from '../../app/project';
import { cardLine, type Reply, tell } from '../output';

export async function importFrom(project: Project, path: string): Promise<Reply> {
  const imported = await importCards(project, path);
  const { cards, known, updated, problems, clashes } = imported;
  for (const { id, message } of [...problems, ...clashes]) tell(`${id}: ${message}`);
  const board = await project.store.lastSeen();
  const [added, changed] = [standingsOn(board, cards), standingsOn(board, updated)];
  return {
    json: { cards: added.map(viewOf), known, updated: changed.map(viewOf), problems, clashes },
    text: () => [...[...added, ...changed].map(cardLine), wordImported(imported), wordWarnings(imported)],
  };
}

export async function exportBoard(project: Project): Promise<Reply> {
  const exported = await exportJson(project);
  return { json: exported, text: () => [markdownOf(project.name, exported)] };
}
