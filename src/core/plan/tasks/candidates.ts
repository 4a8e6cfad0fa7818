import { isAction, isReport, shareOf } from '../vocabulary/actions';
import { fieldOf } from '../vocabulary/fields';
import { bareTitle } from '../vocabulary/sections';
import { bullets } from '../forms/unnumbered';
import { fileChanges } from '../forms/file-changes';
import type { Form } from '../forms/form';
import { FORMS } from '../forms/forms';
import { ancestors, groupBy, type Block } from '../outline/block';
import { isNamed } from '../outline/marker';
import { titleIn } from './announcement';
import { areMentions, areTestCases } from './lookalikes';
import { isSetAside, placeBlocks, type Placed, type SectionKind } from './section-kinds';

/** A candidate might be the plan's list of tasks. Its blocks share a form, a series and a kind of section. */
export interface Candidate {
  form: Form;
  blocks: Block[];
  score: number;
  areChapters: boolean;
  /** The blocks are in a section that is titled as holding the work. */
  areAnnounced: boolean;
}

const TRUST: Record<SectionKind, number> = {
  plan: 1.7,
  neutral: 1,
  recap: 0.3,
  order: 0.3,
  rules: 0.2,
  aside: 0.2,
};

export const ownsPrerequisites = (block: Block): boolean =>
  block.children.some((child) => fieldOf(child)?.kind === 'after');
export const shareOfWork = (blocks: Block[]): number =>
  shareOf(blocks, (block) => isAction(block.title) || ownsPrerequisites(block));

/** A line that says only "Phase 1" names no work, so it can only gather the list under it. */
export const isBarePhase = (block?: Block): boolean =>
  block?.title === '' &&
  block.markers[0]?.kind === 'phase' &&
  block.children.every(({ kind }) => kind === 'item');

/** Measures how much text a block holds, ignoring blank lines. */
export function sizeOf(block: Block): number {
  if (block.kind === 'code' || block.kind === 'row') return 2;
  return block.children.reduce((sum, child) => sum + sizeOf(child), 1);
}

type Member = Placed & { form: Form; series: string };

function membersOf(root: Block): Member[] {
  const names = new Map<Block, string>();
  return placeBlocks(root).flatMap((placed) => {
    const { block, sectionKind } = placed;
    const form = FORMS.find((form) => form.series(block) !== undefined);
    // A "Step 1" heading under "Requirements" may only be at the wrong level.
    if (!form || (isSetAside(sectionKind) && !(block.markers.some(isNamed) && block.kind !== 'item')))
      return [];
    const name = `${FORMS.indexOf(form)} ${form.series(block)}`;
    names.set(block, name);
    const nesting = ancestors(block).filter((outer) => names.get(outer) === name).length;
    // Checkboxes and tasks with ids are one list under any heading; other lists are told apart by their sections.
    const section = sectionKind === 'plan' && form.innerRank >= 5 ? 'neutral' : sectionKind;
    // Steps that have headings of their own are the plan itself, even under "Overview".
    const trusted =
      sectionKind === 'recap' && form.innerRank >= 7 && block.kind === 'heading' && block.children.length > 0;
    return {
      ...placed,
      sectionKind: trusted ? 'neutral' : sectionKind,
      form,
      series: `${name} ${nesting} ${section}`,
    };
  });
}

/** Returns what a heading has in common with the others of its series: "v" for "v0.2 Polish", "tasks" for "Beta tasks". */
function seriesOf(heading?: Block): string | undefined {
  if (heading?.kind !== 'heading' || heading.markers.length > 0) return;
  const name = bareTitle(heading.title);
  const shared = /^([a-z]+) ?\d/.exec(name)?.[1]?.concat(' 1') ?? / (\S+)$/.exec(name)?.[1];
  return shared && `${heading.parent?.line} ${heading.depth} ${shared}`;
}

/** Lists under a series of headings are alike. They are all work if one is, or if the headings count releases. */
function workSeries(lists: { series?: string; work: number }[]): Set<string | undefined> {
  const found = [...groupBy(lists, ({ series }) => series)].filter(
    ([series, same]) =>
      series && same.length > 1 && (/ v(?:ersion)? 1$/.test(series) || same.some(({ work }) => work >= 0.5)),
  );
  return new Set(found.map(([series]) => series));
}

/**
 * Drops lists that describe things instead of asking for work. If the form does not need actions, they are dropped only
 * when other lists do ask for work.
 */
function workLists(members: Member[], form: Form): Block[] {
  const lists = [...groupBy(members, ({ block }) => block.parent).values()].map((list) => {
    const blocks = list.map(({ block }) => block);
    const isAnnounced = list[0]?.sectionKind === 'plan' && form.innerRank > 0;
    return {
      blocks,
      work: isAnnounced || (form === bullets && isBarePhase(blocks[0]?.parent)) ? 1 : shareOfWork(blocks),
      series: form === bullets ? seriesOf(blocks[0]?.parent) : undefined,
      inGroup: blocks[0]?.parent?.markers.length,
    };
  });
  const othersAsk = form.innerRank < 5 && form.outerRank >= 4 && lists.some(({ work }) => work >= 0.5);
  const alike = workSeries(lists);
  return lists
    .filter(({ work, inGroup, series }) =>
      form.needsActions ? work >= 0.5 || alike.has(series) : !othersAsk || work > 0 || inGroup,
    )
    .flatMap(({ blocks }) => blocks)
    .sort((a, b) => a.line - b.line);
}

const standsAlone = (block: Block): boolean =>
  block.markers.some(isNamed) ||
  block.ticked !== undefined ||
  fileChanges.series(block) !== undefined ||
  (block.markers.length > 0 && isAction(block.title));

export function candidatesOf(root: Block): Candidate[] {
  const title = titleIn(root);
  return [...groupBy(membersOf(root), ({ series }) => series).values()].flatMap((members) => {
    const [{ form }] = members as [Member];
    const blocks = workLists(members, form);
    if ((blocks.length < 2 && !blocks.some(standsAlone)) || areMentions(blocks)) return [];

    const areChapters = shareOf(members, ({ isChapter }) => isChapter) > 0.5;
    const areReports = shareOf(blocks, (block) => block.ticked === undefined && isReport(block.title)) > 0.5;
    const trust =
      areChapters || areReports || areTestCases(blocks)
        ? TRUST.aside / 2
        : members.reduce((sum, { sectionKind }) => sum + TRUST[sectionKind], 0) / members.length;
    // What is called a step or a task is work, however its title reads.
    const work = 1 + (form.innerRank >= 7 ? 1 : shareOfWork(blocks)) + shareOf(blocks, ownsPrerequisites);
    // More tasks and more detail both raise the score, with diminishing returns, so an overview loses to the steps that
    // it lists. A document title with an id ("BUG-12: …") contains everything, so its size does not count.
    const extent =
      blocks[0] === title && blocks.length === 1
        ? 1
        : Math.log2(1 + Math.min(blocks.length, 12)) *
          blocks.reduce((sum, block) => sum + sizeOf(block), 0) ** 0.35;
    const areAnnounced =
      members.every(({ sectionKind }) => sectionKind === 'plan') && blocks[0]?.parent !== title;
    return { form, blocks, areChapters, areAnnounced, score: form.weight * trust * work * extent };
  });
}
