// Which section holds the work. A design document has many numbered lists, and often none under a title like "Tasks".
import { ancestors, descendants, groupBy, type Block } from '../outline/block';
import type { Marker } from '../outline/marker';
import { shareOf } from '../vocabulary/actions';
import { bareTitle, roleOf } from '../vocabulary/sections';
import { sharedTerms, termsOf } from '../vocabulary/similarity';

const FILES = /^(?:\w+ ){0,2}files?(?: to .*| changed| changes)?$|ファイル(?:一覧)?$/;
/** Titles that hold the work where no section is called the plan, the likeliest first. */
const STAND_INS = [
  /\b(?:implementation|execution|build|work|development|suggested|recommended) (?:order|sequenc)|^order of |(?:実装|作業|着手|開発|対応)の?(?:順序?|順番|優先順位)$/,
  /^(?:(?:the|proposed|suggested|recommended|implementation|migration) )*(?:solution|fix(?:es)?|approach|strategy|actions|recommendations)$|(?:実装|修正|対応|改善|解決)(?:方針|方法|案|策)$|^対策$|変更詳細$/,
  /^(?:rollout|delivery|migration)(?: plan| path)?$|^(?:remaining work|next steps|next actions)$|^(?:次の(?:ステップ|アクション)|残作業|残課題)$/,
  FILES,
];
/** So many sections, entries and titles are compared, which keeps the time linear. */
const [SECTIONS, ENTRIES, TITLES] = [8, 12, 200];

const isNamed = ({ kind }: Marker): boolean => kind !== 'number';
const isEntry = (block: Block): boolean =>
  block.kind !== 'data' && (block.markers.length > 0 || block.ticked !== undefined || block.kind === 'row');

/** The one heading that the whole text stands under. */
export function titleIn(root: Block): Block | undefined {
  const [first, second] = root.children.filter(({ kind }) => kind === 'heading');
  return second || first?.depth !== 1 ? undefined : first;
}

/** Does the section only list again what has a heading, a row or a checkbox elsewhere? */
function echoes(section: Block, root: Block): boolean {
  const nameOf = ({ markers }: Block): string | undefined =>
    markers.filter(isNamed).map(({ word, id }) => `${word} ${id}`)[0];
  const elsewhere = descendants(root, (block) => block !== section)
    .filter((block) => isEntry(block) && (block.kind !== 'item' || block.ticked !== undefined))
    .slice(0, TITLES)
    .map((block) => ({ name: nameOf(block), terms: termsOf(block.title) }));
  const isEcho = (entry: Block): boolean => {
    const [own, words] = [nameOf(entry), termsOf(entry.title)];
    return elsewhere.some(
      ({ name, terms }) =>
        (own !== undefined && name === own) ||
        sharedTerms(words, terms) > Math.min(words.size, terms.size) * 0.6,
    );
  };
  return shareOf(descendants(section).filter(isEntry).slice(0, ENTRIES), isEcho) > 0.5;
}

export interface Announcement {
  /** A section says that it holds the work, so the document's title need not. */
  isMade: boolean;
  /** The section that does so under another name, such as "Implementation order" or "Proposed fix". */
  standIn?: Block;
}

export function announcementIn(root: Block): Announcement {
  const title = titleIn(root);
  const sections = descendants(root).filter(
    (block) =>
      block !== title &&
      (block.kind === 'heading' || (block.kind === 'text' && block.children.length > 0)) &&
      ancestors(block).every((outer) => outer === title || outer.markers.length === 0),
  );
  const listsWork = (section: Block): boolean => descendants(section).filter(isEntry).length > 1;
  if (sections.some((section) => roleOf(section) === 'plan' && listsWork(section))) return { isMade: true };

  // A title that comes again, as "Fix" does under each bug, is a label of its part.
  const unique = [...groupBy(sections, ({ title }) => bareTitle(title))].filter(
    ([, same]) => same.length === 1,
  );
  const steps = sections.filter(({ kind, markers }) => kind === 'heading' && markers.some(isNamed));
  const hasStepsOutside = (section: Block): boolean =>
    steps.filter(({ line }) => line < section.line || line > section.end).length > 1;
  const standIn = STAND_INS.flatMap((pattern) =>
    unique
      .flatMap(([name, same]) => (pattern.test(name) ? same : []))
      // A mere list of files is no list of work.
      .filter(({ children }) => pattern !== FILES || children.some(({ kind }) => kind === 'heading')),
  )
    .slice(0, SECTIONS)
    .find((section) => listsWork(section) && !hasStepsOutside(section) && !echoes(section, root));
  return { isMade: standIn !== undefined, standIn };
}
