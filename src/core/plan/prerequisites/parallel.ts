import { fieldOf } from '../vocabulary/fields';
import { ancestors, type Block } from '../outline/block';
import { scopesIn, type Source } from './statement';

const SIDE_BY_SIDE =
  /\bparallel|concurrently|simultaneously|at the same time|\bindependent(?:ly)? of|(?:any|either) order|並[行列]|同時に?(?:進|着手|実[行施])|順不同|独立/i;
/** Matches "parallel" as a remark about the task, but not as its subject, as in "Fetch pages in parallel". */
const REMARK =
  /[(（[][^()（）]{0,30}(?:parallel|any order|independent|並[行列]|順不同)|\b(?:can|may) (?:\w+ ){1,3}(?:in parallel|in any order|independently)|並[行列](?:して|で|実行|作業)?(?:可|でき|進め|ok)|順不同/i;
const DENIED = /\b(?:not|cannot|never)\b|n't|不可|できない|できません/i;

function isMarked(task: Block): boolean {
  const says = task.children
    .map(fieldOf)
    .some((field) => field?.kind === 'parallel' && /^(?:y|true|[✅✓○◯〇]|可|はい)/i.test(field.value));
  return says || task.tags.some((tag) => /^(?:p|parallel|並列可?)$/.test(tag));
}

/** Whether the plan says that the task at one place need not wait for the task at an earlier one. */
export function parallelPairs({
  passages,
  scopes,
  mentions,
}: Source): (earlier: number, later: number) => boolean {
  /** Records each task's branch in each parallel set. Tasks in different branches of a set run side by side. */
  const sides = scopes.tasks.map(() => new Map<object, unknown>());
  const marked = scopes.tasks.map(isMarked);

  for (const { block, words, about, inTask } of passages) {
    if (block.kind === 'code' || !SIDE_BY_SIDE.test(block.text) || DENIED.test(block.text)) continue;
    const line = mentions.mask(scopes.of(block) ? block.title : words, about, !inTask);
    // In "1 → (2 and 3 in parallel) → 4", only the middle part is parallel.
    const clause = line.text.split(/→|->|[。;]|\. |, but /).find((part) => SIDE_BY_SIDE.test(part)) ?? '';
    const named = scopesIn(
      line.in(
        clause.replace(
          /\b(?:after|once|depends? on|needs?|requires?)\b[^,;.]*|^.*(?:完了後|の後|終わったら)/g,
          '',
        ),
      ),
    );
    const members = about && named.length > 0 ? [about, ...named] : named;
    if (members.length > 1) {
      for (const member of members) for (const place of member.tasks) sides[place]?.set(block, member);
    } else if (REMARK.test(block.text)) {
      const whole =
        about?.tasks ??
        (ancestors(block).length < 3 && /\b(?:all|these|each)\b|各|すべて|以下/i.test(block.text)
          ? [...sides.keys()]
          : []);
      for (const place of whole) sides[place]?.set(block, place);
      const [only = 0] = whole;
      if (whole.length === 1) sides[only - 1]?.set(block, only - 1);
    }
  }

  // Tasks marked [P] run side by side as long as they follow one another in one group.
  let run = {};
  scopes.tasks.forEach((task, place) => {
    if (!marked[place - 1] || scopes.tasks[place - 1]?.parent !== task.parent) run = {};
    if (task.parent?.markers[0]?.word === 'wave') sides[place]?.set(task.parent, place);
    if (marked[place]) sides[place]?.set(run, place);
  });

  return (earlier, later) => {
    for (const [set, side] of sides[later] ?? [])
      if ((sides[earlier]?.get(set) ?? side) !== side) return true;
    return false;
  };
}
