import { isAction, shareOf } from './actions';
import { fieldOf } from './fields';
import type { Form } from './forms/form';
import { FORMS } from './forms/forms';
import { groupBy, type Block } from './outline/block';
import { isOffer, roleOf, type Role } from './sections';

/** Blocks of one form and series, in one kind of section: a level that might hold the plan's tasks. */
export interface Candidate {
  form: Form;
  blocks: Block[];
  score: number;
  /** They are the chapters of a document ("1. Overview", "2. Design", "3. Steps"), so they hold no level. */
  chapters: boolean;
}

interface Found {
  block: Block;
  form: Form;
  series: string;
  setting: Setting;
}

type Setting = Role | 'neutral';
const TRUST: Record<Setting, number> = {
  plan: 1.7,
  neutral: 1,
  recap: 0.35,
  order: 0.35,
  rules: 0.2,
  aside: 0.2,
};

const isNamed = (block: Block): boolean => block.markers.some((marker) => marker.kind !== 'number');
const isSetAside = (setting?: Setting): boolean => setting === 'aside' || setting === 'rules';

function chaptersAmong(siblings: Block[]): boolean {
  const numbered = siblings.filter((block) => block.markers[0]?.kind === 'number');
  const roles = numbered.map(roleOf);
  const announces = numbered.some(
    (block, at) => roles[at] === 'plan' && block.kind === 'heading' && !isAction(block.title),
  );
  const titled = shareOf(roles, (role) => role !== undefined);
  return titled > 0.4 || (announces && titled > 0.2 && roles.filter(Boolean).length > 1);
}

/** Every block that is of a form, with the kind of section that it is in. */
function findAll(root: Block, chapters: Set<Block>): Found[] {
  const found: Found[] = [];
  const visit = (parent: Block, setting: Setting, nesting: Map<string, number>): void => {
    const areChapters = chaptersAmong(parent.children);
    const soleHeading =
      parent === root && parent.children.filter(({ kind }) => kind === 'heading').length === 1;
    for (const block of parent.children) {
      const numbered = block.markers.length > 0;
      if (numbered && areChapters) chapters.add(block);
      // A numbered step may be called "Project structure", and a document's title may be "Risks".
      const role =
        (numbered && !areChapters) ||
        (soleHeading &&
          block.kind === 'heading' &&
          block.line <= (parent.children[1]?.line ?? block.line) &&
          block.depth === 1)
          ? undefined
          : roleOf(block);
      const field = block.ticked === undefined ? fieldOf(block)?.kind : undefined;
      const form =
        role || field || isOffer(block) ? undefined : FORMS.find((form) => form.series(block) !== undefined);
      let inner = nesting;
      if (form && (!isSetAside(setting) || (isNamed(block) && block.kind !== 'item'))) {
        const name = `${FORMS.indexOf(form)} ${form.series(block)}`;
        const level = nesting.get(name) ?? 0;
        found.push({ block, form, series: `${name} ${level}`, setting });
        if (block.children.length > 0) inner = new Map(nesting).set(name, level + 1);
      }
      if (block.children.length === 0 || block.kind === 'row' || block.kind === 'data') continue;
      const own = field && !role ? 'aside' : role;
      // "Tasks" inside a phase is a label of that phase, and announces nothing.
      const keeps =
        !own ||
        isSetAside(setting) ||
        (own === 'plan' &&
          (setting !== 'neutral' ? setting === 'plan' : parent.markers.length > 0 && !chapters.has(parent)));
      visit(block, keeps ? setting : own, inner);
    }
  };
  visit(root, 'neutral', new Map());
  return found;
}

const hasTaskFields = (block: Block): boolean =>
  block.children.some((child) => fieldOf(child)?.kind === 'after');

function readsLikeWork(blocks: Block[], setting: Setting, form: Form): boolean {
  const actions = shareOf(blocks, (block) => isAction(block.title) || hasTaskFields(block));
  if (form.weight < 1) return blocks.length > 1 && actions > 0.6;
  return setting === 'plan' || actions >= 0.5;
}

export function candidatesOf(root: Block): Candidate[] {
  const chapters = new Set<Block>();
  const found = findAll(root, chapters);
  // Marked tasks and checkboxes are one list wherever they stand; other lists are told apart by their sections.
  const settingOf = ({ block, setting }: Found): Setting =>
    setting === 'plan' && (isNamed(block) || block.ticked !== undefined || block.markers[0]?.word === '1.1')
      ? 'neutral'
      : setting;
  return [...groupBy(found, (one) => `${one.series} ${settingOf(one)}`).values()].flatMap((members) => {
    const [{ form, setting }] = members as [Found];
    const lists = [
      ...groupBy(
        members.map(({ block }) => block),
        (block) => block.parent,
      ).values(),
    ];
    const blocks = lists
      .filter((list) => !form.needsActions || readsLikeWork(list, setting, form))
      .flat()
      .sort((a, b) => a.line - b.line);
    const [first] = blocks;
    if (
      !first ||
      (blocks.length === 1 &&
        !isNamed(first) &&
        first.ticked === undefined &&
        !(first.markers.length > 0 && isAction(first.title)))
    )
      return [];

    const areChapters = shareOf(blocks, (block) => chapters.has(block)) > 0.5;
    const lines = blocks.reduce((sum, block) => sum + sizeOf(block), 0);
    const trust = members.reduce((sum, member) => sum + TRUST[member.setting], 0) / members.length;
    const work =
      0.6 + shareOf(blocks, (block) => isAction(block.title)) * 0.6 + shareOf(blocks, hasTaskFields) * 0.6;
    const score =
      form.weight *
      trust *
      work *
      Math.log2(1 + Math.min(blocks.length, 12)) *
      lines ** 0.35 *
      (areChapters ? 0.2 : 1);
    return { form, blocks, score, chapters: areChapters };
  });
}

/** How much a block says, whatever the blank lines. */
export const sizeOf = (block: Block): number =>
  block.kind === 'row'
    ? 2
    : block.children.reduce((sum, child) => sum + sizeOf(child), block.kind === 'code' ? 3 : 1);
