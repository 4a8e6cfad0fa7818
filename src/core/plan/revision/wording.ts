import { asPlanned, type Card } from '../../board/card';
import { isFinished } from '../../board/groups';
import { mergedCard } from '../cards/merge';
import type { Clash, DraftCard, Lines } from '../draft';
import { clip, MAX_TITLE } from '../limits';
import { rangeOf } from './assign';
import { mergeLists } from './lists';
import type { Line, Passage } from './passages';
import type { Addition, Found } from './trace';

/** What the new text says of a saved card. */
export interface Said {
  ranges: Lines[];
  changed: boolean;
  retitled: boolean;
  /** The text ticks it off, and did not before. */
  ticked: boolean;
  /** The new draft's card for it, if one has its text and nothing else. */
  drafted?: DraftCard;
  /** Its text as written, for when there is no such card. */
  written?: { title: string; body: string };
  /** If it shares its step with other cards, the sentences that are new in it. The rest may be their work. */
  news?: string[];
}

const isTicked = (lines: Line[]): boolean =>
  lines.some(({ ticked }) => ticked) && !lines.some(({ raw }) => raw.includes('[ ]'));

const sentencesOf = (lines: Line[]): string[] =>
  lines.flatMap(({ content }) => content.split(/(?<=[.!?]) |(?<=[。！？])/)).filter(Boolean);

function withNews({ title, body }: { title: string; body: string }, news: string[]): Said['written'] {
  const quoted = news.map((sentence) => `> ${sentence}`).join('\n');
  return { title, body: quoted ? `${body}\n\nThe plan now says:\n${quoted}`.trimStart() : body };
}

/** `passages` are the card's, its own step first. Returns nothing if the text has none of them any more. */
export function saidOf(
  passages: Passage[],
  found: ReadonlyMap<Passage, Found>,
  extras: Addition[],
  sources: { piece: DraftCard; alone: boolean }[],
  byPlanner: boolean,
): Said | undefined {
  const now = passages.flatMap((passage) => found.get(passage) ?? []);
  const [main] = now;
  if (!main) return undefined;
  const linesIn = (parts: Addition[]): Line[] => parts.flatMap(({ head, rest }) => [head, ...rest]);
  const [before, lines] = [linesIn(passages), linesIn([...now, ...extras])];
  const [first, ...more] = sources.every(({ alone }) => alone) ? sources.map(({ piece }) => piece) : [];
  const drafted = first && (more.length > 0 ? mergedCard({ cards: [first, ...more] }) : first);
  const ticks = (all: Line[]): number => all.filter(({ ticked }) => ticked).length;
  const reopenable = isTicked(before) || passages.every(({ head }) => head.ticked);
  const known = main.passage.owners.length > 1 ? new Set(sentencesOf(before)) : undefined;
  return {
    news: known && sentencesOf(lines).filter((sentence) => !known.has(sentence)),
    ranges: [...now.flatMap(({ ranges }) => ranges), ...extras.map(rangeOf)],
    changed: now.length < passages.length || extras.length > 0 || now.some(({ changed }) => changed),
    // A planner finds a new title each time, so its title counts only if the step's own has changed.
    retitled: passages
      .slice(0, byPlanner ? 1 : undefined)
      .some((passage) => found.get(passage)?.head.content !== passage.head.content),
    ticked:
      ticks(lines) > ticks(before) && !reopenable && (drafted?.done ?? now.every(({ head }) => head.ticked)),
    drafted,
    written: {
      title: clip(main.head.content, MAX_TITLE),
      body: lines
        .slice(lines.length > 1 && main.head.content.length <= MAX_TITLE ? 1 : 0)
        .map(({ raw }) => raw)
        .join('\n'),
    },
  };
}

/** Returns nothing for a clash. What the person wrote before or after the plan's text is no clash. */
function mergeText(base: string, mine: string, next: string, around: boolean): string | undefined {
  if (next === base || next === mine) return mine;
  if (mine === base) return next;
  if (around && base === '') return `${next}\n\n${mine}`;
  return around && mine.includes(base) ? mine.replace(base, () => next) : undefined;
}

/** The saved card with the plan's changes to its text. Its links are merged later. */
export function mergeWording(
  card: Card,
  said: Said,
  keepsConditions: boolean,
): { merged: DraftCard; clashes: Clash[] } {
  const { id, title, body, doneWhen, after, status, workflow, workflowReason, files } = card;
  const base = asPlanned(card);
  const words = said.changed
    ? (said.drafted ?? (said.news ? withNews(base, said.news) : said.written))
    : undefined;
  const drafted = said.changed ? said.drafted : undefined;
  const conditions = drafted?.doneWhen ?? base.doneWhen;
  const next = {
    title: (said.retitled && words?.title) || base.title,
    body: words?.body ?? base.body,
    doneWhen: keepsConditions ? [...new Set([...base.doneWhen, ...conditions])] : conditions,
    after: base.after,
  };
  const reworded = JSON.stringify(next) !== JSON.stringify(base);
  const settled = status === 'running' || (isFinished(card) && !card.dropped);
  const merged: DraftCard = {
    key: id,
    ...{ title, body, doneWhen, workflow, workflowReason, files },
    done: status === 'done' || (said.ticked && !settled),
    lines: spanOf(card, said.ranges),
    passages: said.ranges,
    links: [],
    steps: !settled && !card.planned ? (said.drafted?.steps ?? []) : [],
    flags: !settled && !card.planned ? (said.drafted?.flags ?? []) : [],
    hold: card.paused ? card.hold : undefined,
    planned: settled ? base : next,
    saved: { id, title, body, doneWhen, after, status, workflow },
    keepsText: (settled && reworded) || undefined,
  };
  const clashes: Clash[] = [];
  if (settled || !reworded) return { merged, clashes };

  for (const field of ['title', 'body'] as const) {
    const text = mergeText(base[field], card[field], next[field], field === 'body');
    if (text === undefined)
      clashes.push({ key: id, field, mine: card[field], plan: next[field], chosen: 'mine' });
    else merged[field] = text;
  }
  merged.doneWhen =
    doneWhen.join('\n') === base.doneWhen.join('\n')
      ? next.doneWhen
      : mergeLists(base.doneWhen, doneWhen, next.doneWhen);
  merged.files = drafted?.files ?? files;
  // A workflow with no reason is the person's own choice.
  if (drafted && workflowReason && merged.title === next.title)
    Object.assign(merged, { workflow: drafted.workflow, workflowReason: drafted.workflowReason });
  return { merged, clashes };
}

/** A card's `lines` are its own step, or span all its steps if it was merged. */
function spanOf({ origin, passages }: Card, ranges: Lines[]): Lines {
  const lines = (origin.kind === 'plan' && origin.lines) || ([1, 1] as Lines);
  if (ranges[0] === undefined) return lines;
  if (passages?.[0]?.join() === lines.join()) return ranges[0];
  return [Math.min(...ranges.map(([first]) => first)), Math.max(...ranges.map(([, last]) => last))];
}
