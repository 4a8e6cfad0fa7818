import { t } from '@vscode/l10n';
import { emptyBoard } from '../../core/board/board';
import { GROUPS, grouped, type Standing } from '../../core/board/groups';
import { readIfPresent } from '../../store/read';
import { currentBoard } from '../change';
import { fenced } from '../../core/fenced';
import { type BoardExport, fingerprintOf } from '../import/junro';
import type { Project } from '../project';
import { readReport } from '../runs/run-files';
import { wordGroup } from '../wording/board';
import { planFile } from './plans';

/** Everything that `importCards` needs to give the board back: cards, pasted plans and research reports. */
export async function exportJson(project: Project): Promise<BoardExport> {
  const { prefix, nextNumber, cards, plans, imported } = await currentBoard(project);
  const research = cards.flatMap(({ runs }) => runs.filter(({ outcome }) => outcome === 'reported'));
  return {
    junro: 1,
    board: fingerprintOf(project),
    prefix,
    nextNumber,
    cards,
    plans,
    imported,
    planTexts: await textsOf(plans, (id) => readIfPresent(planFile(project, id))),
    reports: await textsOf(research, (id) => readReport(project, id)),
  };
}

async function textsOf(
  items: { id: string }[],
  read: (id: string) => Promise<string | undefined>,
): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  for (const { id } of items) {
    const text = await read(id);
    if (text !== undefined) texts[id] = text;
  }
  return texts;
}

/** The board as a page to read or share: a checklist for each group. */
export function markdownOf(name: string, { prefix, cards }: BoardExport): string {
  const groups = grouped({ ...emptyBoard(prefix), cards });
  const sections = GROUPS.filter((group) => groups[group].length > 0).map(
    (group) => `## ${wordGroup(group)}\n\n${groups[group].map(itemOf).join('\n')}`,
  );
  return [`# ${literal(name)}`, ...sections].join('\n\n');
}

function itemOf({ card, group }: Standing): string {
  const details = [
    t('Workflow: {0}', card.workflow),
    ...(card.after.length > 0 ? [t('After: {0}', card.after.join(', '))] : []),
    ...card.doneWhen.map((condition) => t('Done when: {0}', condition)),
  ];
  const body = card.body.trim();
  return [
    `- [${group === 'done' || group === 'archived' ? 'x' : ' '}] **${card.id}** ${literal(card.title)}`,
    ...details.map((detail) => `  - ${literal(detail)}`),
    ...(body
      ? fenced(body)
          .split('\n')
          .map((line) => line && `  ${line}`)
      : []),
  ].join('\n');
}

/** Card text stays text: it opens no link, image, tag or list of its own. */
const literal = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>~&]/g, '\\$&');
