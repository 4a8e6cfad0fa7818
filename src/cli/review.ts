import { t } from '@vscode/l10n';
import { briefFor } from '../app/runs/brief';
import { currentBoard } from '../app/change';
import { changeConfig, configFile, loadConfig } from '../app/config/config';
import { diffOfCard, patchOf } from '../app/landing/diff';
import { applyLanded, revertCard, unappliedWork } from '../app/landing/landed';
import type { Project } from '../app/project';
import { proposeConfig } from '../app/config/propose-config';
import { acceptProposal, acceptWork, allowCommand, discardWork, retryCard } from '../app/landing/review';
import { followLog } from '../app/runs/run-files';
import { wordLogEntry } from '../app/wording/terminal';
import { cardOf } from '../core/board/board';
import { idsOf } from '../core/board/edits';
import { refuse } from '../core/refusal';
import type { LogEntry } from '../core/run/log';
import { cardsReply, type Reply } from './output';
import { type ChoiceOptions, choicesFrom, finish, mention } from './run';

export async function apply(project: Project): Promise<Reply> {
  const work = await applyLanded(project);
  return {
    json: { applied: idsOf(work?.cards ?? []), branch: work?.branch },
    text: () => [
      work
        ? t('Applied to {0}. Cards: {1}.', work.branch, work.cards.length)
        : t('There is nothing to apply.'),
    ],
  };
}

export async function diff(project: Project, id?: string): Promise<Reply> {
  const found = id
    ? await diffOfCard(project, id)
    : (await unappliedWork(project, await project.store.read()))?.diff;
  const patch = found ? await patchOf(project, found) : '';
  return {
    json: { changes: found?.changes ?? [], patch },
    text: () => [patch || t('There are no changes.')],
  };
}

export async function accept(
  project: Project,
  id: string,
  options: ChoiceOptions & { proposal?: boolean },
): Promise<Reply> {
  if (options.proposal) return cardsReply(project, [await acceptProposal(project, id)]);
  const since = Date.now();
  const live = await acceptWork(project, id, choicesFrom(options));
  return live
    ? finish(project, since, { runs: [live] })
    : cardsReply(project, [cardOf(await project.store.read(), id)]);
}

export interface RetryOptions extends ChoiceOptions {
  note?: string;
  research?: boolean;
  allow?: boolean;
}

export async function retry(project: Project, id: string, options: RetryOptions): Promise<Reply> {
  const since = Date.now();
  const card = cardOf(await currentBoard(project), id);
  const last = card.runs.findLast(({ mode }) => mode === 'supervised');
  if (options.allow) for (const command of last?.denied ?? []) await allowCommand(project, command);
  const next = { note: options.note, workflow: options.research ? 'research' : undefined };
  const same = options.agent ? {} : { agent: last?.agent, model: last?.model };
  const choices = choicesFrom({ ...same, ...options });
  const { started, unseenFiles } = await retryCard(project, card.id, choices, next);
  mention(unseenFiles);
  return finish(project, since, { runs: started, queue: { ids: [card.id], choices } });
}

export const discard = async (project: Project, id: string): Promise<Reply> =>
  cardsReply(project, [await discardWork(project, id)]);

export const revert = async (project: Project, id: string): Promise<Reply> =>
  cardsReply(project, [await revertCard(project, id)]);

export async function brief(project: Project, id: string): Promise<Reply> {
  const board = await project.store.read();
  const text = await briefFor(project, board, cardOf(board, id));
  return { json: { brief: text }, text: () => [text] };
}

export async function log(project: Project, id: string): Promise<Reply> {
  const card = cardOf(await project.store.read(), id);
  const entries: LogEntry[] = [];
  const run = card.runs.at(-1) ?? refuse({ kind: 'no-report', id: card.id });
  const follower = followLog(project, run.id, (more) => entries.push(...more));
  await follower.flush();
  follower.stop();
  return { json: entries, text: () => entries.map((entry) => wordLogEntry(entry)?.text) };
}

export async function checks(project: Project, { write }: { write?: boolean }): Promise<Reply> {
  const config = await loadConfig(project.root);
  const proposal = Object.keys(config.checks).length === 0 ? await proposeConfig(project.root) : undefined;
  const shown = { checks: proposal?.checks ?? config.checks, setup: config.setup ?? proposal?.setup };
  if (proposal && write) await changeConfig(project.root, shown);
  const lines = Object.entries({ setup: shown.setup, ...shown.checks }).map(
    ([name, command]) => command && `${name}: ${command}`,
  );
  return {
    json: { ...shown, proposed: !!proposal && !write },
    text: () => [
      ...lines,
      proposal && !write && t('These are only proposed. "junro checks --write" saves them.'),
      Object.keys(shown.checks).length === 0 &&
        t('No checks were found. Add them to {0}.', configFile(project.root)),
    ],
  };
}
