import { t } from '@vscode/l10n';
import { type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import * as actions from '../../app/actions/cards';
import { agentChoices } from '../../app/agents/agent-choices';
import { updateCard } from '../../app/cards/cards';
import type { CardChanges } from '../../core/board/edits';
import { cardsFrom } from '../card-ref';
import { choices } from '../settings';
import { labelText } from '../text';
import type { Workspace } from '../workspace';

export async function changeAgent(workspace: Workspace, args: unknown[]): Promise<void> {
  const found = await cardsFrom(workspace, args, actions.changeAgent);
  if (!found) return;
  const { project } = found.live;
  const { agent: current = '', model } = found.cards[0] ?? {};
  const item = (agent: string, label: string, note?: string): QuickPickItem & { agent?: string } => ({
    agent,
    label: labelText(label),
    description: labelText([agent === current && t('current'), note].filter(Boolean).join(' · ')),
  });
  const agents = (await agentChoices(project.root)).sort((a, b) => Number(!a.program) - Number(!b.program));
  const picked = await window.showQuickPick<QuickPickItem & { agent?: string }>(
    [
      item('', t('Default'), t("the workflow's agent, or else {0}", choices(project.root).agent)),
      ...agents.map(({ name, program }) => item(name, name, program ? undefined : t('not installed'))),
      { label: '', kind: QuickPickItemKind.Separator },
      { label: t('Set the Model…'), description: model && labelText(model) },
    ],
    { placeHolder: t('Which agent should run it?') },
  );
  if (!picked) return;
  const changes = picked.agent === undefined ? await askModel(model) : { agent: picked.agent };
  if (!changes) return;
  for (const card of found.cards) {
    // A model named for one agent means nothing to another.
    const otherAgent = changes.agent !== undefined && changes.agent !== (card.agent ?? '');
    await updateCard(project, card.id, otherAgent ? { ...changes, model: '' } : changes);
  }
}

async function askModel(value?: string): Promise<CardChanges | undefined> {
  const model = await window.showInputBox({
    value,
    prompt: t('The model, as the agent names it. Leave it empty for the default.'),
  });
  return model === undefined ? undefined : { model: model.trim() };
}
