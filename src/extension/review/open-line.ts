import { Range, ViewColumn, window } from 'vscode';
import { findCitedLine } from '../../app/landing/cited-line';
import { cardOf } from '../../core/board/board';
import type { CitedLine } from '../../protocol/review';
import type { LiveProject } from '../live-project';
import { fileUri } from '../origin/file-uri';
import { uriOf } from './revision-uri';

/** Opens the line beside the panel, which keeps the focus, so that the next piece of evidence is one key away. */
export async function openLine({ project, board }: LiveProject, cited: CitedLine): Promise<void> {
  const { id, runId, line } = cited;
  const run = cardOf(board, id).runs.find((each) => each.id === runId);
  const { path, revision } = await findCitedLine(project, run, cited.path, line);
  const uri = revision ? uriOf({ root: project.root, revision, path, id }) : await fileUri(project, path);
  await window.showTextDocument(uri, {
    viewColumn: ViewColumn.Beside,
    preserveFocus: true,
    selection: new Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
  });
}
