import { type Board, cardsById } from '../board/board';
import type { Card } from '../board/card';
import { isFinished } from '../board/groups';
import { ancestorsOf } from '../board/prerequisites';
import { list, paragraphs, quote, section } from './brief-text';
import { shorten } from './prose';
import { landedRuns } from './run';

// What a brief tells of the cards before it. Each part has a budget in characters, and says where the rest is.

const BUDGET = { landed: 6000, findings: 24_000, oneFinding: 12_000, shortestFinding: 1500 };
const LONGEST_SUMMARY = 600;

export interface Finding {
  title: string;
  summary: string;
  report: string;
  /** The file that holds the whole report. */
  file: string;
}

const planOf = ({ origin }: Card): string | undefined => (origin.kind === 'plan' ? origin.id : undefined);
const endOf = ({ runs }: Card): number => runs.at(-1)?.number ?? 0;
const newestFirst = (cards: Card[]): Card[] => cards.toSorted((a, b) => endOf(b) - endOf(a));

/** Every card that this one waits for, nearest first, and then the finished cards of its plan. */
function cardsBefore(board: Board, card: Card): Card[] {
  const plan = planOf(card);
  const ofPlan = plan
    ? board.cards.filter((other) => other !== card && planOf(other) === plan && isFinished(other))
    : [];
  return [...new Set([...ancestorsOf(card, cardsById(board)), ...newestFirst(ofPlan)])];
}

/** The landed cards that came before, apart from the direct prerequisites. */
export const landedBefore = (board: Board, card: Card): Card[] =>
  cardsBefore(board, card).filter((other) => !card.after.includes(other.id) && landedRuns(other).length > 0);

/** The cards whose research bears on this one, the most relevant first. */
export function researchFor(board: Board, card: Card): Card[] {
  const before = cardsBefore(board, card);
  const askedAbout = (cards: Card[]): Card[] => {
    const ids = new Set(cards.map(({ id }) => id));
    return newestFirst(board.cards.filter(({ origin }) => origin.kind === 'card' && ids.has(origin.id)));
  };
  const direct = before.filter(({ id }) => card.after.includes(id));
  const sources = new Set([card, ...direct, ...askedAbout([card]), ...before, ...askedAbout(before)]);
  return [...sources].filter(({ runs }) => runs.some(({ outcome }) => outcome === 'reported'));
}

export function landedSection(cards: Card[]): string {
  const lines: string[] = [];
  let room = BUDGET.landed;
  for (const card of cards) {
    const summary = landedRuns(card)
      .map((run) => run.summary)
      .join(' ');
    const line = `${card.id} (${card.title}): ${shorten(summary, LONGEST_SUMMARY)}`;
    if ((room -= line.length) < 0) break;
    lines.push(line);
  }
  const cut = cards.length - lines.length;
  return section(
    'What earlier cards landed',
    paragraphs(list(lines), cut > 0 && `${cut} more are left out here. \`git log\` has each card's summary.`),
  );
}

export function findingSections(findings: Finding[]): string {
  const quoted = findings.slice(0, BUDGET.findings / BUDGET.shortestFinding);
  // Short reports leave their share to the long ones.
  let [room, left] = [BUDGET.findings, quoted.length];
  const limits = new Map<Finding, number>();
  for (const finding of quoted.toSorted((a, b) => a.report.length - b.report.length)) {
    const limit = Math.min(finding.report.length, BUDGET.oneFinding, Math.floor(room / left--));
    limits.set(finding, limit);
    room -= limit;
  }
  return paragraphs(
    ...quoted.map((finding) =>
      section(`Findings: ${finding.title}`, quoteWithin(finding, limits.get(finding) ?? 0)),
    ),
    section(
      'More findings, left out here',
      list(
        findings
          .slice(quoted.length)
          .map(({ title, summary, file }) => `${title}: ${summary} Read it in ${file}`),
      ),
    ),
  );
}

/** A report ends with what was not found, so it is the middle that goes. */
export function quoteWithin(
  { report, file }: Pick<Finding, 'report' | 'file'>,
  limit = BUDGET.oneFinding,
): string {
  if (report.length <= limit) return quote(report);
  const head = Math.floor(limit * 0.6);
  const kept = `${report.slice(0, head)}\n[…]\n${report.slice(head - limit)}`;
  return paragraphs(quote(kept), `The middle was cut. Read all of it in ${file}`);
}
