import { commands, Disposable, type ExtensionContext, Range, window } from 'vscode';
import { refTo } from '../card-ref';
import { registerCommands } from '../command';
import { windowId } from '../notices/presence';
import type { Workspace } from '../workspace';
import { ask, askAboutPlan } from './ask';
import { fileUri } from './file-uri';
import { answeredCard } from './pick-report';
import { Reports } from './reports';

export function registerResearch(workspace: Workspace, context: ExtensionContext): Disposable {
  const id = windowId(context);
  const reports = new Reports();
  return Disposable.from(
    reports,
    registerCommands({
      'junro.askResearch': (ref: unknown) => ask(workspace, id, ref),
      'junro.askAboutPlan': (ref: unknown) => askAboutPlan(workspace, id, ref),
      'junro.openReport': async (ref: unknown) => {
        const found = await answeredCard(workspace, ref);
        if (found) await reports.open(found.live, found.card);
      },
      'junro.goToOrigin': async (ref: unknown) => {
        const found = await answeredCard(workspace, ref);
        if (!found) return;
        const { live, card } = found;
        const { origin } = card;
        if (origin.kind !== 'selection')
          await commands.executeCommand(
            'junro.openCard',
            refTo(live, origin.kind === 'card' ? origin : card),
          );
        else
          await window.showTextDocument(await fileUri(live.project, origin.path), {
            selection: new Range(origin.lines[0] - 1, 0, origin.lines[0] - 1, 0),
          });
      },
    }),
  );
}
