import { t } from '@vscode/l10n';
import type { CardView } from '../../app/cards/card-view';
import { wordGroup, wordWaiting } from '../../app/wording/board';
import { wordClash } from '../../app/wording/clash';
import { wordFlag } from '../../app/wording/plan';
import { linesOf } from '../../core/plan/cards/leftovers';
import { archivedBy, changesOf } from '../../core/plan/changes';
import type { Draft, Lines } from '../../core/plan/draft';
import { clip } from '../../core/plan/limits';

type Line = string | false | undefined;

const SHORTEST_QUEUE = 3;

const short = (text: string): string => clip(text.replace(/\s+/g, ' ').trim(), 100);
const range = ([first, last]: Lines): string => (first === last ? `${first}` : `${first}-${last}`);
const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];

/** What `split` tells a person. `cards` are the draft's cards as saved, in its order. */
export function splitText(
  draft: Draft,
  cards: CardView[],
  options: { dryRun?: boolean; refine?: boolean },
): Line[] {
  const lines = linesOf(draft.text);
  return [
    ...cards.flatMap((card, index) => cardLines(draft, cards, card, index)),
    cards.some(({ inferred }) => inferred.length > 0) &&
      t('A prerequisite marked ? is inferred; the plan does not state it.'),
    ...section(t('Context for every brief'), draft.context ? [short(draft.context)] : []),
    ...section(t('Invariants for every card'), draft.invariants),
    ...section(
      t('Text that made no card'),
      draft.leftovers.map(
        (passage) => `${range(passage)}: ${short(lines.slice(passage[0] - 1, passage[1]).join(' '))}`,
      ),
    ),
    ...section(
      t('Contradictions to settle'),
      (draft.contradictions ?? []).map(({ text, passages }) =>
        [passages.map(range).join(', '), text].filter(Boolean).join(': '),
      ),
    ),
    ...levelLines(draft),
    !options.refine &&
      isQueue(draft) &&
      t(
        'These cards run one at a time. With --refine an agent looks for those that can run side by side; it is a paid call.',
      ),
    ...revisionLines(draft, !!options.dryRun),
    options.dryRun && t('Nothing was saved.'),
  ];
}

function cardLines(draft: Draft, cards: CardView[], card: CardView, index: number): string[] {
  const { id, title, workflow, group, after, inferred } = card;
  const { flags = [], links = [], files = [], hold } = draft.cards[index] ?? {};
  const waits = after.map((other) => (inferred.includes(other) ? `${other}?` : other));
  const notes = [
    workflow,
    group !== 'ready' && group !== 'blocked' && wordGroup(group),
    hold && (hold === 'person' ? t('For a person') : t('Optional')),
    waits.length > 0 && wordWaiting(waits),
  ];
  const idOf = (key: string): string => cards[draft.cards.findIndex((each) => each.key === key)]?.id ?? key;
  const details = [
    ...links.flatMap(({ key, reason }) => (reason ? `${t('after {0}', idOf(key))}: ${reason}` : [])),
    ...(files.length > 0 ? [`${t('Expected files')}: ${files.join(', ')}`] : []),
    ...flags.map(wordFlag),
  ];
  return [
    `${id.padEnd(5)} ${title}  [${notes.filter(Boolean).join(' · ')}]`,
    ...details.map((line) => `        ${line}`),
  ];
}

function levelLines({ levels = [], level }: Draft): string[] {
  if (levels.length < 2) return [];
  return section(
    t('Levels of the outline, for --level'),
    levels.map(
      ({ cards, examples }, index) =>
        `${index + 1 === level ? '*' : ' '} ${index + 1}  ${t('Cards: {0}', cards)}  ${short(examples.join('; '))}`,
    ),
  );
}

/** Each card that is still to do waits for the one before it. */
function isQueue({ cards, planner }: Draft): boolean {
  const open = cards.filter(({ done }) => !done);
  const follows = open
    .slice(1)
    .every(({ links }, index) => links.some(({ key }) => key === open[index]?.key));
  return !planner && open.length >= SHORTEST_QUEUE && follows;
}

function revisionLines(draft: Draft, dryRun: boolean): Line[] {
  const { revision, resembles, cards } = draft;
  if (!revision)
    return [
      dryRun &&
        resembles &&
        t(
          'This resembles "{0}", which is on the board. Saving leaves that plan alone, and adds these as new cards.',
          resembles.title,
        ),
    ];
  const archived = archivedBy(draft).map(({ id }) => id);
  return [
    t(
      'This revises an earlier plan. New: {0}. Changed: {1}. Archived: {2}.',
      cards.filter(({ saved }) => !saved).length,
      cards.filter((card) => card.saved && changesOf(card).length > 0).length,
      archived.length,
    ),
    archived.length > 0 && `${wordGroup('archived')}: ${archived.join(', ')}`,
    ...section(
      dryRun
        ? t("Clashes. Yours wins, unless --take-plan gives the clash's number.")
        : t('Clashes. The version marked * was saved.'),
      revision.clashes.flatMap((clash, index) => {
        const words = wordClash(clash);
        const choice = (side: 'mine' | 'plan'): string =>
          `   ${side === clash.chosen ? '*' : ' '} ${words[side].replace(/\s+/g, ' ')}`;
        return [`${index + 1}. ${words.text}`, choice('mine'), choice('plan')];
      }),
    ),
  ];
}
