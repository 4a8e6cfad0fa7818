import { t } from '@vscode/l10n';
import type { Board, Plan } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import type { Pull } from '../../core/board/pull';
import type { Flag } from '../../core/review/proof';
import { shorten } from '../../core/run/prose';
import type { Run } from '../../core/run/run';
import { BODY_LIMIT, type Part, TITLE_LIMIT, within } from '../../core/shipping/body';
import { inlineText, quotedText, titleText } from '../../core/shipping/github-text';
import { wordProof, wordWorthALook } from '../wording/proof';

const LONGEST_POINT = 1000;
const LONGEST_GOAL = 4000;
/** The other flags are about files on this machine. */
const SHARED_FLAGS: Flag['kind'][] = ['dependency', 'migration', 'removed-tests', 'bad-evidence'];

/** The plan that all of these cards come from, apart from those made for review comments. */
export function planOf({ plans }: Board, cards: Card[]): Plan | undefined {
  const ids = new Set(cards.flatMap(({ origin, pull }) => (pull ? [] : origin.kind === 'plan' && origin.id)));
  return ids.size === 1 ? plans.find(({ id }) => ids.has(id)) : undefined;
}

export function titleOf(board: Board, all: Card[]): string {
  const [first = all[0], ...others] = all.filter(({ pull }) => !pull);
  const own = shorten(titleText(first?.title ?? ''), TITLE_LIMIT - 30);
  if (others.length === 0) return own;
  const planned = shorten(titleText(planOf(board, all)?.title ?? ''), TITLE_LIMIT);
  return planned || t('{0}, and {1} more', own, others.length);
}

export interface Sources {
  board: Board;
  pull: Pull;
  cards: Card[];
  /** The lines that close issues. They are Junro's own, and so are live. */
  closes: string[];
  /** Takes the local paths out of a text. */
  shared: (text: string) => string;
}

/** A summary, and then for each card what was asked, what was done, and why it can be believed. */
export function partsOf(sources: Sources): Part[] {
  return [
    { name: 'summary', lines: summaryOf(sources), essential: true },
    ...(sources.closes.length > 0 ? [{ name: 'closes', lines: sources.closes, essential: true }] : []),
    ...sources.cards.map((card) => ({ name: card.id, lines: cardLines(card, sources) })),
  ];
}

const point = (text: string, { shared }: Sources): string => inlineText(shorten(shared(text), LONGEST_POINT));

const bullets = (texts: string[], sources: Sources): string[] =>
  [...new Set(texts)].filter(Boolean).map((text) => `- ${point(text, sources)}`);

const quote = (text: string, { shared }: Sources): string[] =>
  text.trim() ? quotedText(shorten(shared(text), LONGEST_GOAL)) : [];

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', `**${title}**`, '', ...lines] : [];

/** The card's runs whose work is on the branch, and has not been undone there. */
export const runsOn = ({ runs, undone = [] }: Pull, card: Card): Run[] =>
  card.runs.filter(({ id }) => runs.includes(id) && !undone.includes(id));

function summaryOf(sources: Sources): string[] {
  const { board, pull, cards } = sources;
  const plan = planOf(board, cards);
  const checks = (pull.checks ?? []).map(({ name, passed }) =>
    passed ? t('{0} passed', name) : t('{0} fails, as it does without this work', name),
  );
  const [at, base] = [pull.head?.slice(0, 10) ?? '', inlineText(pull.base)];
  const results = point(checks.join(', '), sources);
  const list = cards.map((card, index) => {
    const name = `${point(card.title, sources)} (${card.id})`;
    return `${index + 1}. ${runsOn(pull, card).length > 0 ? name : t('Undone: {0}', name)}`;
  });
  const purpose = [
    // A heading on its first line is the plan's title again.
    ...quote(plan?.context?.replace(/^# .*/, '') ?? '', sources),
    ...section(t('Must stay true'), bullets(plan?.invariants ?? [], sources)),
  ];
  return [
    plan?.title && t('From the plan "{0}".', point(plan.title, sources)),
    within(purpose, LONGEST_GOAL).trim(),
    cards.length > 1 && within(section(t('Cards'), list), BODY_LIMIT / 4).trim(),
    checks.length === 0
      ? t('No checks were run on this branch.')
      : pull.conflicts
        ? t('Checked at {0}, but without {1}, with which it conflicts: {2}.', at, base, results)
        : t('Checked at {0}, together with {1}: {2}.', at, base, results),
  ]
    .flatMap((paragraph) => (paragraph ? ['', paragraph] : []))
    .slice(1);
}

/**
 * A card that a sync made goes on to quote comments and logs. Those stay where their owners can still delete them, as
 * when a log has leaked a secret.
 */
const askedOf = ({ body, pull }: Card): string => (pull ? body.replace(/\n\n.*/s, '') : body);

function cardLines(card: Card, sources: Sources): string[] {
  const runs = runsOn(sources.pull, card);
  const last = runs.at(-1);
  const heading = `### ${point(card.title, sources)} (${card.id})`;
  if (!last) return [heading, '', t('This card was undone, and a commit here takes its work out again.')];
  const listed = (title: string, texts: string[]): string[] => section(title, bullets(texts, sources));
  const answers = (card.replies ?? []).flatMap(({ question, text }) =>
    question ? `${question.text} → ${text}` : [],
  );
  const worthALook = runs.flatMap((run) =>
    wordWorthALook({ ...run, flags: run.flags?.filter(({ kind }) => SHARED_FLAGS.includes(kind)) }),
  );
  return [
    heading,
    ...section(t('What was asked'), quote(askedOf(card), sources)),
    ...listed(
      t('What was done'),
      runs.map(({ summary }) => summary),
    ),
    ...section(t('Proof'), proofLines(card, last, sources)),
    ...listed(
      t('Assumed'),
      runs.flatMap(({ account }) => account?.assumptions ?? []),
    ),
    ...listed(t('Decided along the way'), answers),
    ...listed(t('Worth a look'), worthALook),
  ];
}

/** Signs, not boxes: a box would read as a person's word. */
function proofLines({ doneWhen }: Card, run: Run, sources: Sources): string[] {
  const { proof, review } = run;
  const judged = new Set(proof?.conditions.map(({ text }) => text));
  const reviewer = review?.agent ?? proof?.reviewer;
  return [
    ...wordProof(run).map(({ holds, text, evidence }) =>
      [`${holds ? '✓' : '✗'} ${point(text, sources)}`, evidence && point(evidence, sources)]
        .filter(Boolean)
        .join(' — '),
    ),
    ...doneWhen.flatMap((text) => (judged.has(text) ? [] : t('Not verified: {0}', point(text, sources)))),
    reviewer ? t('Reviewed by an agent ({0}).', point(reviewer, sources)) : t('No agent reviewed it.'),
    ...(proof?.accepted ? [t('It landed because its owner accepted it.')] : []),
  ].map((line) => `- ${line}`);
}
