import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../../app/cards/card-view';
import { exportJson, markdownOf } from '../../app/cards/export';
import { importCards } from '../../app/import/import';
import type { Project } from '../../app/project';
import { cardLine, type Reply, tell } from '../output';

export async function importFrom(project: Project, path: string): Promise<Reply> {
  const { cards, known, problems } = await importCards(project, path);
  for (const { id, message } of problems) tell(`${id}: ${message}`);
  const standings = standingsOn(await project.store.lastSeen(), cards);
  return {
    json: { cards: standings.map(viewOf), known, problems },
    text: () => [
      ...standings.map(cardLine),
      t('Imported: {0}. Already on the board: {1}.', cards.length, known),
      problems.length > 0 &&
        t('Open cards that lost a prerequisite are paused. Check their order, then resume them.'),
    ],
  };
}

export async function exportBoard(project: Project): Promise<Reply> {
  const exported = await exportJson(project);
  return { json: exported, text: () => [markdownOf(project.name, exported)] };
}
