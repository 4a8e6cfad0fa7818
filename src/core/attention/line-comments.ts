/** What the person has written on lines of a card's diff. Lines count from 1. */
export interface LineComment {
  path: string;
  lines: [first: number, last: number];
  /** The lines are those of the file before the card changed it. */
  before?: boolean;
  quoted: string;
  text: string;
}

const MOST_QUOTED = { lines: 12, characters: 200 };

/** The note that the card's agent gets. Each comment quotes its lines, since their numbers change as other cards land. */
export function noteFrom(comments: LineComment[], general = ''): string {
  const inOrder = comments.toSorted((a, b) => a.path.localeCompare(b.path) || a.lines[0] - b.lines[0]);
  const parts = inOrder.map(({ path, lines, before, quoted, text }) => {
    const place = `${path}:${[...new Set(lines)].join('-')}${before ? ' (before your change)' : ''}`;
    const all = quoted.split(/\r?\n/);
    const shown = all
      .slice(0, MOST_QUOTED.lines)
      .map((line) =>
        line.length > MOST_QUOTED.characters ? `${line.slice(0, MOST_QUOTED.characters)}…` : line,
      );
    if (all.length > shown.length) shown.push('…');
    return [place, ...shown.map((line) => `> ${line}`), '', text.trim()].join('\n');
  });
  return [general.trim(), ...parts].filter(Boolean).join('\n\n');
}
