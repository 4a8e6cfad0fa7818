import { isAction, shareOf } from '../vocabulary/actions';
import { fieldOf } from '../vocabulary/fields';
import { ancestors, type Block } from '../outline/block';
import { announcementIn, titleIn } from './announcement';
import { isOffer, roleOf, type Role } from '../vocabulary/sections';

/** The kind of section that a block is in. */
export type SectionKind = Role | 'neutral';

export interface Placed {
  block: Block;
  sectionKind: SectionKind;
  /** The block is one of a document's numbered chapters ("1. Overview", "2. Design", "3. Steps"). */
  isChapter: boolean;
}

interface Surroundings {
  sectionKind: SectionKind;
  /** A checkbox is a task under nearly any title ("Features", "Later"), so its kind of section is tracked separately. */
  forBoxes: SectionKind;
  inGroup: boolean;
  /** The block is in a chapter that is not about the work, so numbered headings there are chapters too. */
  inChapter: boolean;
}

/** Checkboxes under these titles are things to check, or repeat the tasks. */
const NO_WORK =
  /criteria|check|definition|metric|verif|valid|test|prereq|assum|question|risk|gate|progress|format|legend|out of|not |non-|summary|overview|recap|条件|基準|定義|指標|前提|確認|検証|テスト|質問|リスク|対象外|凡例|まとめ|概要|進捗/i;

export const isSetAside = (sectionKind: SectionKind): boolean =>
  sectionKind === 'aside' || sectionKind === 'rules';

const holdsWork = (role?: Role): boolean => role === 'plan' || role === 'order';

function areChapters(siblings: Block[], standIn?: Block): boolean {
  const numbered = siblings.filter((block) => block.markers[0]?.kind === 'number');
  const titled = shareOf(numbered, (block) => roleOf(block) !== undefined);
  const actions = shareOf(numbered, (block) => isAction(block.title) && !roleOf(block));
  const announcing = numbered.filter((block) => block.kind === 'heading' && holdsWork(roleOf(block)));
  const [first] = numbered;
  const opensWithPreamble = first !== undefined && first !== standIn && roleOf(first) !== undefined;
  const hasStandIn = opensWithPreamble && numbered.some((block) => block === standIn);
  if (hasStandIn || announcing.some((block) => !isAction(block.title))) return actions < 0.4;
  return titled > 0.5 && (announcing.length > 0 || actions < 0.2);
}

function under(block: Block, role: Role | undefined, outer: Surroundings): Surroundings {
  const isField =
    block.ticked === undefined &&
    fieldOf(block) !== undefined &&
    // A heading such as "Priority: high" groups tasks, so it is not a field.
    !(block.kind === 'heading' && (block.depth === 1 || fieldOf(block)?.value));
  // "Tasks" inside a phase labels only that phase, and does not mark the plan's main list.
  const own = role === 'plan' && outer.inGroup ? undefined : (role ?? (isField ? 'aside' : undefined));
  const sectionKind = isSetAside(outer.sectionKind) ? outer.sectionKind : (own ?? outer.sectionKind);
  const isTopic =
    (role === 'aside' || role === 'recap') &&
    !(isField && block.kind !== 'heading') &&
    !NO_WORK.test(block.title);
  const forBoxes = isTopic || isSetAside(outer.forBoxes) ? outer.forBoxes : (own ?? outer.forBoxes);
  return { ...outer, sectionKind, forBoxes };
}

/** Lists the blocks that could be tasks, in reading order. Section titles, fields and closing offers are left out. */
export function placeBlocks(root: Block): Placed[] {
  const placed: Placed[] = [];
  const headings = root.children.filter(({ kind }) => kind === 'heading');
  const title = titleIn(root);
  const { hasWorkSection, standIn, part } = announcementIn(root);
  /** A whole plan may be titled "Notes" or "Risks to remove", so its title never rules out what is under it. */
  const roleIn = (block: Block): Role | undefined => {
    if (block === standIn) return 'plan';
    const role = roleOf(block);
    if (block === part || (block === title && role === 'plan' && hasWorkSection)) return undefined;
    if (block !== headings[0] || block.depth > 1 || role === 'plan' || !role) return role;
    return headings.length === 1 ? undefined : 'recap';
  };

  const isInSection = (block: Block): boolean =>
    ancestors(block).some((outer) => outer.kind === 'heading' && outer !== title);

  const visit = (parent: Block, around: Surroundings): void => {
    const chapters = areChapters(parent.children, standIn);
    for (const block of parent.children) {
      const isChapter =
        (chapters || (around.inChapter && block.kind === 'heading')) && block.markers[0]?.kind === 'number';
      const isStep = block.markers.length > 0 && !isChapter;
      // A numbered step has no section role, even if it is called "Project structure".
      const role = isStep ? undefined : roleIn(block);
      const isBox = block.ticked !== undefined;
      if (block.kind === 'data') continue;
      if (!role && (isBox || !fieldOf(block)) && !isOffer(block)) {
        // A numbered list outside the section that holds the work is only a description.
        const isProse =
          (around.inChapter || (hasWorkSection && !around.inGroup && isInSection(block))) &&
          around.sectionKind === 'neutral' &&
          block.kind === 'item' &&
          block.markers[0]?.kind === 'number';
        const sectionKind = isProse ? 'recap' : around.sectionKind;
        placed.push({ block, sectionKind: isBox ? around.forBoxes : sectionKind, isChapter });
      }
      if (block.kind !== 'row' && block.children.length > 0) {
        visit(block, {
          ...under(block, role, around),
          inGroup: around.inGroup || (isStep && block !== title),
          inChapter: (isChapter || around.inChapter) && !holdsWork(role) && !isAction(block.title),
        });
      }
    }
  };
  visit(root, { sectionKind: 'neutral', forBoxes: 'neutral', inGroup: false, inChapter: false });
  return placed;
}
