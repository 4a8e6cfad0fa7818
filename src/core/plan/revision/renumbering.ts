import { type Line, type Passage, STEP_WORD } from './passages';

const NUMBER = /\d+(?:\.\d+)*/g;
const REFERENCES = new RegExp(
  String.raw`(?:(?<![a-z])(?:${STEP_WORD})s?|#)\s?\d+(?:(?:[\s.,、・〜&–-]|and|と)+\d+)*`,
  'gi',
);

const numberOf = ({ raw, content }: Line): string | undefined => raw.replace(content, '').match(NUMBER)?.[0];

/** The passages whose only change is that their references follow the steps' new numbers. */
export function onlyRenumbered<
  Found extends { passage: Passage; head: Line; rest: Line[]; changed: boolean },
>(all: Found[]): Found[] {
  const moves = new Set(all.map(({ passage, head }) => `${numberOf(passage.head)} ${numberOf(head)}`));
  function read(lines: Line[]): { words: string; numbers: string[] } {
    const text = lines.map(({ content }) => content).join('\n');
    return {
      words: text.replace(REFERENCES, (references) => references.replace(NUMBER, '0')),
      numbers: text.match(REFERENCES)?.join(' ').match(NUMBER) ?? [],
    };
  }
  return all.filter(({ passage, head, rest, changed }) => {
    if (!changed) return false;
    const [then, now] = [read([passage.head, ...passage.rest]), read([head, ...rest])];
    return (
      then.words === now.words &&
      then.numbers.every(
        (number, at) => number === now.numbers[at] || moves.has(`${number} ${now.numbers[at]}`),
      )
    );
  });
}
