import type { Card } from '../board/card';
import { closingNothing } from '../shipping/github-text';
import { printable, shorten } from './prose';
import type { Run } from './run';

const WIDTH = 72;
const CONVENTIONAL = /^[a-z]+(\([^)]*\))?!?: \S/;
const TYPES: Record<string, string> = { docs: 'docs', test: 'test' };

interface Sources {
  boardId?: string;
  card: Card;
  run: Run;
  /** The newest subjects of the person's history. */
  history: string[];
  /** Of a commit that the author made in the card's folder. */
  ownMessage?: string;
  /** Takes the local paths out of a text. */
  shared: (text: string) => string;
}

/** The messages to try on the repository's hooks, the best first. Each ends with the trailer that names the card. */
export function commitMessages({ boardId, card, run, history, ownMessage, shared }: Sources): string[] {
  const { title } = card;
  // The commit may be pushed, so an agent's words must not show a local path or close an issue.
  const [summary = '', given = '', own = ''] = [run.summary, run.account?.commitMessage, ownMessage].map(
    (text) => shared(printable(text ?? '')),
  );
  const body = wrapped(closingNothing(summary));
  const isConventional = history.filter((subject) => CONVENTIONAL.test(subject)).length > history.length / 2;
  const subjects = isConventional ? [conventional(card, run), title] : [title, conventional(card, run)];
  const [first, second] = subjects.map((subject) => `${subject}\n\n${body}`);
  const harmless = [closingNothing(given), first, closingNothing(own), second, closingNothing(summary)];
  // Some hooks accept only a message that closes an issue.
  const messages = [...harmless, given, own].flatMap(
    (message) =>
      // A trailer in anyone's text would be taken for the work of the card that it names.
      printable(message ?? '')
        .replace(/^[\s>*-]*Junro-(Card|Undo|Board|With):.*$/gm, '')
        .trim() || [],
  );
  const board = boardId ? `Junro-Board: ${boardId}\n` : '';
  return [...new Set(messages)].map((message) => `${message}\n\n${board}Junro-Card: ${card.id}\n`);
}

function conventional({ title }: Card, { workflow }: Run): string {
  if (CONVENTIONAL.test(title)) return title;
  const type = TYPES[workflow] ?? (/^fix\b/i.test(title) ? 'fix' : 'feat');
  // An acronym keeps its capitals.
  const description = title
    .replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase())
    .replace(/[.。]$/, '');
  return shorten(`${type}: ${description}`, WIDTH);
}

const wrapped = (text: string): string =>
  text.replace(new RegExp(`(?=.{${WIDTH + 1}})(?:(.{1,${WIDTH}}) |(\\S{${WIDTH}}))`, 'gu'), '$1$2\n');
