import { isAction, shareOf } from './actions';
import { fieldOf } from './fields';
import type { Block } from './outline/block';
import { isOffer, roleOf, type Role } from './sections';

/** The kind of section that a block is in. */
export type Setting = Role | 'neutral';

export interface Placed {
  block: Block;
  setting: Setting;
  /** It is one of a document's numbered chapters ("1. Overview", "2. Design", "3. Steps"). */
  isChapter: boolean;
}

export const isSetAside = (setting: Setting): boolean => setting === 'aside' || setting === 'rules';

function areChapters(siblings: Block[]): boolean {
  const numbered = siblings.filter((block) => block.markers[0]?.kind === 'number');
  const topics = numbered.filter((block) => !isAction(block.title));
  const announcesPlan = topics.some((block) => block.kind === 'heading' && roleOf(block) === 'plan');
  return (
    shareOf(numbered, (block) => roleOf(block) !== undefined) > 0.5 ||
    (announcesPlan && topics.length > numbered.length * 0.6)
  );
}

function settingUnder(block: Block, outer: Setting, role: Role | undefined, inGroup: boolean): Setting {
  if (isSetAside(outer)) return outer;
  // "Tasks" inside a phase is a label of that phase, and announces nothing.
  if (role === 'plan' && inGroup) return outer;
  return role ?? (fieldOf(block) && block.ticked === undefined ? 'aside' : outer);
}

/** The blocks that could be tasks, which section titles, fields and offers cannot, in reading order. */
export function placeBlocks(root: Block): Placed[] {
  const placed: Placed[] = [];
  const headings = root.children.filter(({ kind }) => kind === 'heading');
  /** A whole plan may be titled "Notes" or "Risks to remove", so its title never rules out what is under it. */
  const roleIn = (block: Block): Role | undefined => {
    const role = roleOf(block);
    if (block !== headings[0] || block.depth > 1 || role === 'plan' || !role) return role;
    return headings.length === 1 ? undefined : 'recap';
  };

  const visit = (parent: Block, setting: Setting, inGroup: boolean): void => {
    const chapters = areChapters(parent.children);
    for (const block of parent.children) {
      const isChapter = chapters && block.markers[0]?.kind === 'number';
      const isStep = block.markers.length > 0 && !isChapter;
      // A numbered step may be called "Project structure".
      const role = isStep ? undefined : roleIn(block);
      const isField = block.ticked === undefined && fieldOf(block) !== undefined;
      if (!role && !isField && !isOffer(block) && block.kind !== 'data')
        placed.push({ block, setting, isChapter });
      if (block.kind !== 'row' && block.kind !== 'data')
        visit(block, settingUnder(block, setting, role, inGroup), inGroup || isStep);
    }
  };
  visit(root, 'neutral', false);
  return placed;
}
