import type { Card } from '../board/card';
import { shorten } from './prose';
import type { Run } from './run';

const WIDTH = 72;
const CONVENTIONAL = /^[a-z]+(\([^)]*\))?!?: \S/;
const TYPES: Record<string, string> = { docs: 'docs', test: 'test' };

interface Sources {
  card: Card;
  run: Run;
  /** The newest subjects of the person's history. */
  history: string[];
  /** Of a commit that the author made in the card's folder. */
  ownMessage?: string;
}

/** The messages to try on the repository's hooks, the best first. Each ends with the trailer that names the card. */
export function commitMessages({ card, run, history, ownMessage }: Sources): string[] {
  const { title } = card;
  const body = wrapped(run.summary);
  const isConventional = history.filter((subject) => CONVENTIONAL.test(subject)).length > history.length / 2;
  const subjects = isConventional ? [conventional(card, run), title] : [title, conventional(card, run)];
  const [first, second] = subjects.map((subject) => `${subject}\n\n${body}`);
  const messages = [run.account?.commitMessage, first, ownMessage, second, run.summary].flatMap(
    (message) =>
      // A trailer in anyone's text would be taken for the work of the card that it names.
      printable(message ?? '')
        .replace(/^[\s>*-]*Junro-(Card|Undo):.*$/gm, '')
        .trim() || [],
  );
  return [...new Set(messages)].map((message) => `${message}\n\nJunro-Card: ${card.id}\n`);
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

/** With nothing that a terminal obeys, and nothing that turns the text around. */
const printable = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');

const wrapped = (text: string): string =>
  text.replace(new RegExp(`(?=.{${WIDTH + 1}})(?:(.{1,${WIDTH}}) |(\\S{${WIDTH}}))`, 'gu'), '$1$2\n');
