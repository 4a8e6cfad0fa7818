import { t } from '@vscode/l10n';
import { type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import * as actions from '../../app/actions/cards';
import { agentChoices } from '../../app/agents/agent-choices';
import { updateCard, workflowRules } from '../../app/cards/cards';
import type { Project } from '../../app/project';
import { listTaktWorkflows, mapTaktWorkflow } from '../../app/config/takt-workflows';
import { wordPurpose, wordReason } from '../../app/wording/workflow';
import type { Card } from '../../core/board/card';
import type { CardChanges } from '../../core/board/edits';
import type { Suggestion, Workflow } from '../../core/workflow/workflow';
import { cardsFrom } from '../card-ref';
import { labelText } from '../text';
import type { Workspace } from '../workspace';
import { nameOf } from './prompts';

type Item = QuickPickItem & { workflow?: Workflow };

export async function changeWorkflow(workspace: Workspace, args: unknown[]): Promise<void> {
  const found = await cardsFrom(workspace, args, actions.changeWorkflow);
  if (!found) return;
  const { project } = found.live;
  const takt = (await agentChoices(project.root)).find(({ name }) => name === 'takt')?.program;
  const [{ workflows: own, suggest }, takts] = await Promise.all([
    workflowRules(project),
    listTaktWorkflows(project.root, takt),
  ]);
  const only = found.cards.length === 1 ? found.cards[0] : undefined;
  const suggestion = only && suggest(only.title, only.body);
  const picked = await window.showQuickPick(itemsFor(own, takts, only, suggestion), {
    title: only && labelText(t('Workflow of {0}', nameOf(only))),
    placeHolder: t('Which workflow should it run in? The text stays as it is.'),
    matchOnDetail: true,
  });
  const workflow = picked?.workflow;
  if (!workflow) return;
  const changes = own.includes(workflow)
    ? { workflow: workflow.name }
    : await mapOnto(project, workflow, own);
  if (changes) for (const { id } of found.cards) await updateCard(project, id, changes);
}

function itemsFor(own: Workflow[], takts: Workflow[], card?: Card, suggestion?: Suggestion): Item[] {
  const suggested = own.find(({ name }) => name === suggestion?.workflow);
  const itemOf = (workflow: Workflow): Item => ({
    workflow,
    label: labelText(workflow.name),
    description: [
      workflow.name === card?.workflow && t('current'),
      workflow === suggested && wordSource(workflow.source),
      workflow.edits ? t('edits files') : t('read-only'),
      workflow.attempts > 1 && t('up to {0} attempts', workflow.attempts),
    ]
      .filter(Boolean)
      .join(' · '),
    detail: labelText(
      suggestion && workflow === suggested ? wordReason(suggestion.reason) : wordPurpose(workflow),
    ),
  });
  const sections = new Map<string, Item[]>(suggested && [[t('Suggested'), [itemOf(suggested)]]]);
  for (const workflow of [...own, ...takts].filter((each) => each !== suggested)) {
    const heading = wordSource(workflow.source);
    sections.set(heading, [...(sections.get(heading) ?? []), itemOf(workflow)]);
  }
  return [...sections].flatMap(([label, items]) => [{ label, kind: QuickPickItemKind.Separator }, ...items]);
}

function wordSource(source: Workflow['source']): string {
  return {
    builtin: t('Built in'),
    project: t('Yours'),
    'takt-builtin': t('TAKT, built in'),
    'takt-user': t('TAKT, yours'),
    'takt-project': t("TAKT, this project's"),
  }[source];
}

/** A TAKT workflow runs in the place of one of Junro's, which still decides on checks and landing. */
async function mapOnto(project: Project, takt: Workflow, own: Workflow[]): Promise<CardChanges | undefined> {
  const items = own
    .filter(({ edits }) => edits === takt.edits)
    .map((workflow) => ({
      name: workflow.name,
      label: labelText(workflow.name),
      description: workflow.takt && labelText(t('now runs {0}', workflow.takt)),
      detail: labelText(wordPurpose(workflow)),
    }));
  const picked = await window.showQuickPick(items, {
    title: labelText(t('Which workflow should {0} stand for?', takt.name)),
    placeHolder: t('It then runs for every such card that TAKT takes in this project.'),
  });
  if (!picked || !takt.takt) return undefined;
  await mapTaktWorkflow(project.root, picked.name, takt.takt);
  return { workflow: picked.name, agent: 'takt' };
}
