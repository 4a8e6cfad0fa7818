import { standingsOn, viewOf } from '../../app/cards/card-view';
import { exportJson, markdownOf } from '../../app/cards/export';
import { isAddress } from '../../app/import/github/address';
import { importIssues } from '../../app/import/github/import-issues';
import { importCards } from '../../app/import/import';
import type { Imported } from '../../app/import/merge';
import { wordImported, wordWarnings } from '../../app/import/summary';
import type { Project } from '../../app/project';
import { refuse } from '../../core/refusal';
import { cardLine, type Reply, tell } from '../output';

export async function importFrom(
  project: Project,
  source: string | undefined,
  { label }: { label?: string },
): Promise<Reply> {
  const imported = await importAny(project, source, label);
  const { cards, known, updated, problems, clashes, notes } = imported;
  for (const { id, message } of [...problems, ...clashes]) tell(`${id}: ${message}`);
  const board = await project.store.lastSeen();
  const [added, changed] = [standingsOn(board, cards), standingsOn(board, updated)];
  return {
    json: { cards: added.map(viewOf), known, updated: changed.map(viewOf), problems, clashes, notes },
    text: () => [...[...added, ...changed].map(cardLine), wordImported(imported), wordWarnings(imported)],
  };
}

function importAny(project: Project, source?: string, label?: string): Promise<Imported> {
  if (source === undefined && label !== undefined) return importIssues(project, { label });
  if (source === undefined || label !== undefined) refuse({ kind: 'one-import-source' });
  return isAddress(source) ? importIssues(project, { url: source }) : importCards(project, source);
}

export async function exportBoard(project: Project): Promise<Reply> {
  const exported = await exportJson(project);
  return { json: exported, text: () => [markdownOf(project.name, exported)] };
}
