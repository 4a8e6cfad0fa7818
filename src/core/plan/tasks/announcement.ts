// This file finds the section that holds the work. A design document has many lists, and often no "Tasks" title.
import { ancestors, descendants, groupBy, type Block } from '../outline/block';
import { isNamed } from '../outline/marker';
import { isAction, shareOf } from '../vocabulary/actions';
import { bareTitle, roleOf } from '../vocabulary/sections';
import { sharedTerms, termsOf } from '../vocabulary/similarity';

const ORDER =
  /\b(?:implementation|execution|build|work|development|suggested|recommended) (?:order|sequenc)|(?:実装|作業|着手|開発|対応)の?(?:順序?|順番|優先順位)$/;
const APPROACH =
  /^(?:(?:the|proposed|suggested|recommended|implementation) )*(?:solution|fix(?:es)?|approach|strategy)$|(?:実装|修正|対応|改善|解決)(?:方針|方法|案|策)$|変更詳細$/;
const ROLLOUT = /^(?:rollout|delivery)(?: plan)?$/;
const FILES = /^(?:\w+ ){0,2}files?(?: to .*| changed| changes)?$|ファイル(?:一覧)?$/;
/** Only this many sections, entries and titles are compared, which keeps the time linear. */
const [SECTIONS, ENTRIES, TITLES] = [8, 12, 200];

const isEntry = ({ kind, markers, ticked }: Block): boolean =>
  kind !== 'data' && (markers.length > 0 || ticked !== undefined || kind === 'row');
const listsWork = (section: Block): boolean => descendants(section).filter(isEntry).length > 1;
const instructionsIn = ({ children }: Block, kind: Block['kind']): number =>
  children.filter((child) => child.kind === kind && isAction(child.title) && !roleOf(child)).length;

/** Returns the heading that the whole text stands under, if there is one. */
export function titleIn(root: Block): Block | undefined {
  const [first, second] = root.children.filter(({ kind }) => kind === 'heading');
  return second || first?.depth !== 1 ? undefined : first;
}

/** Whether the section only repeats tasks that have a heading, a row or a checkbox elsewhere. */
function repeatsTasks(section: Block, root: Block): boolean {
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

/** Phases with headings of their own are the work, whatever their section is called. Weeks and days are a schedule. */
function holdsPhases(section: Block): boolean {
  const isPhase = ({ kind, markers, title }: Block): boolean =>
    kind === 'heading' && title !== '' && /^(?:phase|stage|milestone)$/.test(markers[0]?.word ?? '');
  const [first, second] = section.children.filter(isPhase);
  // A list that starts at phase 2 describes future work.
  return second !== undefined && /^[01a]$/.test(first?.markers[0]?.id ?? '') && roleOf(section) !== 'aside';
}

/** A section holds only part of the work if it is "Implementation" after "Setup", or if its numbers continue in the next. */
function isOnePart(section: Block): boolean {
  const siblings = section.parent?.children ?? [];
  const at = siblings.indexOf(section);
  const firstNumber = (block?: Block): number =>
    block && !roleOf(block) ? Number(block.children.find(isEntry)?.markers[0]?.id) : NaN;
  const isStage = (block: Block): boolean => isAction(block.title) && firstNumber(block) === 1;
  return (
    firstNumber(siblings[at + 1]) > 1 ||
    (/^(?:implementation|実装内容)$/.test(bareTitle(section.title)) && siblings.slice(0, at).some(isStage))
  );
}

/** Lists the sections that could hold the work under a name other than "Tasks", the likeliest first. */
function standInsAmong(sections: Block[], top: Block): Block[] {
  // A repeated title, such as "Fix" under each bug, is only a label within its own section.
  const byTitle = [...groupBy(sections, ({ title }) => bareTitle(title))];
  const titled = (pattern: RegExp): Block[] =>
    byTitle.flatMap(([name, same]) => (same.length === 1 && pattern.test(name) ? same : []));
  // A chat often lists its steps under no title, and then comments on them.
  const hasOpenList =
    descendants(top, ({ kind, markers }) => kind !== 'heading' || markers.length > 0).some(isEntry) ||
    instructionsIn(top, 'heading') > 1;
  const isChapter = ({ markers }: Block): boolean => markers.length > 0;
  return [
    ...titled(ORDER).filter((section) => descendants(section).filter(isEntry).length > 2),
    ...sections.filter(holdsPhases),
    ...titled(APPROACH).filter((section) => isChapter(section) || !hasOpenList),
    ...titled(ROLLOUT).filter(isChapter),
    ...titled(FILES).filter(() => !hasOpenList),
  ];
}

/** A list of files is work only if it says what to do to them, and even then any other list may be the plan. */
const listsFiles = ({ title, children }: Block): boolean =>
  FILES.test(bareTitle(title)) && children.every(({ kind }) => kind !== 'heading');
const hasWork = (section: Block): boolean =>
  listsFiles(section) ? instructionsIn(section, 'item') > 1 && !listsWork(section) : listsWork(section);

export interface Announcement {
  /** Some section is titled as holding the work, so the document's own title is not needed for that. */
  hasWorkSection: boolean;
  /** This section holds the work under another name, such as "Implementation order" or "Proposed fix". */
  standIn?: Block;
  /** This section is titled as the work, but holds no more of it than its neighbours do. */
  part?: Block;
}

export function announcementIn(root: Block): Announcement {
  const title = titleIn(root);
  const sections = descendants(root).filter(
    (block) =>
      block !== title &&
      (block.kind === 'heading' || (block.kind === 'text' && block.children.length > 0)) &&
      ancestors(block).every((outer) => outer === title || outer.markers.length === 0),
  );
  const named = sections.find((section) => roleOf(section) === 'plan' && listsWork(section));
  if (named) return isOnePart(named) ? { hasWorkSection: false, part: named } : { hasWorkSection: true };

  const steps = sections.filter(({ kind, markers }) => kind === 'heading' && markers.some(isNamed));
  const hasStepsOutside = (section: Block): boolean =>
    steps.filter(({ line }) => line < section.line || line > section.end).length > 1;
  const standIn = standInsAmong(sections, title ?? root)
    .filter((section) => !section.markers.some(isNamed))
    .slice(0, SECTIONS)
    .find((section) => hasWork(section) && !hasStepsOutside(section) && !repeatsTasks(section, root));
  return { hasWorkSection: standIn !== undefined && !listsFiles(standIn), standIn };
}
