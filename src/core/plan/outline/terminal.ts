// This file removes what a terminal adds to a plan that is copied out of it.

// eslint-disable-next-line no-control-regex -- these are the characters to be found
const CODES = /\x1b\[[\d;:]{0,60}[mK]|\0/g;

/** Removes colour codes, which hide a line's marker, and NULs, which cannot be passed on a command line. */
export const withoutCodes = (text: string): string => text.replace(CODES, '');

/** Removes the rounded frames that agents draw around a plan. A table's frame has junctions, and is kept. */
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

/** Matches the branch of a drawn tree, which serves as a bullet. */
export const BRANCH = /^[│ ]*[├└⎿]─* +(?=[^\s─>→])/;
