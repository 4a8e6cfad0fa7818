// What a terminal adds to a plan that is copied out of it.

// eslint-disable-next-line no-control-regex -- colour codes open with the escape character
const COLOUR = /\x1b\[[\d;:]{0,60}[mK]/g;

export const withoutColours = (text: string): string => text.replace(COLOUR, '');

/** Agents draw a rounded frame around a plan, sometimes within another. A table's frame has joints, and stays. */
export function withoutFrames(lines: string[]): string[] {
  let depth = 0;
  return lines.map((line) => {
    let inside = line.trimEnd();
    for (let frame = 0; frame < depth && /^ *│.*│$/.test(inside); frame++)
      inside = inside.trimStart().slice(1, -1).trimEnd();
    const opens = /^ *╭─+╮$/.test(inside) && depth < 2;
    if (!opens && !(depth > 0 && /^ *╰─+╯$/.test(inside))) return inside;
    depth += opens ? 1 : -1;
    return '';
  });
}

/** The branch of a drawn tree, which serves as a bullet. */
export const BRANCH = /^[│ ]*[├└⎿]─* +(?=[^\s─>→])/;
