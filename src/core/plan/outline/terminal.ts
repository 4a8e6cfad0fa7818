// What a terminal adds to a plan that is copied out of it.

// eslint-disable-next-line no-control-regex -- these are the characters to be found
const CODES = /\x1b\[[\d;:]{0,60}[mK]|\0/g;

/** Without colour codes, which hide a line's marker, and padding NULs, which no command line can carry. */
export const withoutCodes = (text: string): string => text.replace(CODES, '');

/** Agents draw a rounded frame around a plan, sometimes within another. A table's frame has joints, and stays. */
export function withoutFrames(lines: string[]): string[] {
  let depth = 0;
  return lines.map((line) => {
    let inside = line.trimEnd();
    for (let frame = 0; frame < depth && /^ *│/.test(inside); frame++)
      inside = inside.trimStart().slice(1).replace(/│$/, '').trimEnd();
    const opens = /^ *╭─+╮$/.test(inside) && depth < 2;
    if (!opens && !(depth > 0 && /^ *╰─+╯$/.test(inside))) return inside;
    depth += opens ? 1 : -1;
    return '';
  });
}

/** The branch of a drawn tree, which serves as a bullet. */
export const BRANCH = /^[│ ]*[├└⎿]─* +(?=[^\s─>→])/;
