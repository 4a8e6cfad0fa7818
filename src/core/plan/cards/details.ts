import { isAction, SEQUENCE_WORD } from '../vocabulary/actions';
import type { DraftStep } from '../draft';
import { fieldOf, valueOf } from '../vocabulary/fields';
import { clip, COMFORTABLE_TITLE, MAX_TITLE } from '../limits';
import { ancestors, descendants, opensWithTick, type Block } from '../outline/block';
import { plainText } from '../outline/inline';
import { dedented } from '../outline/lines';
import type { Wording } from '../prerequisites/notes';
import { roleOf } from '../vocabulary/sections';

const DONE_SECTION = /^(?:done|completed|finished|完了(?:済み?)?|実装済み?)[:：]?$/i;
const DONE_STATUS =
  /^(?:[✅✔✓☑]|\[x\]|x$|done|completed?|finished|closed|merged|shipped|(?:実装|対応)?(?:完了|済)(?!予定|待|条件))/i;
/** Matches an estimate such as "(30 min)", "(~3 files)" or 「（1〜2時間）」. */
const ESTIMATE =
  / ?[(（](?:est\w*\.?:? |[~≈約])?[\d.]+(?: ?[-–〜~] ?[\d.]+)? ?(?:min(?:ute)?s?|h|hours?|hrs?|days?|weeks?|files?|分|時間|日間?|週間)[)）]/i;

const firstSentence = (text: string): string =>
  /^.{12,}?(?:(?<!e\.g|i\.e|etc|vs)\.(?= )|。)/.exec(text)?.[0] ?? text;

function wordsForTitle(block: Block, title: string): string {
  const { kind, lead, markers } = block;
  if (title === '') {
    // A title such as "Prompt 2" says nothing, so the start of the prompt is used instead.
    const opening =
      valueOf(block, 'title') ??
      descendants(block)
        .map((child) => child.title.trim())
        .find(Boolean) ??
      '';
    return firstSentence(plainText(opening.split('\n', 1)[0] ?? '').replace(/^[#\s-]+/, ''));
  }
  if (kind === 'text' && markers.length === 0) {
    return firstSentence(title.replace(SEQUENCE_WORD, '')).replace(/^[a-z]/, (letter) =>
      letter.toUpperCase(),
    );
  }
  const words = title.replace(ESTIMATE, '').replace(/^(\(.{1,20}\))(?: ?[-–—:])? (.+)/, '$2 $1');
  // In "**Add a client**: Use the pooled one.", the bold words are the title.
  if (lead?.includes(' ') && isAction(lead) && /^: \S+ .*\.$/.test(words.slice(lead.length))) return lead;
  if (words.length <= COMFORTABLE_TITLE) return words;
  return lead && (lead.includes(' ') || /[^ -~].{5}/.test(lead)) ? lead : firstSentence(words);
}

export function titleOf(block: Block, written: string): string {
  const title = wordsForTitle(block, written)
    .replace(/ \p{Extended_Pictographic}\ufe0f?$/u, '')
    .replace(/^【(.*)】$/, '$1')
    .replace(/(?<!\.)[:：.。]$/, '');
  return clip(title.trim() || block.text || '…', MAX_TITLE);
}

const saysDone = (block: Block): boolean =>
  block.finished === true || DONE_STATUS.test(valueOf(block, 'status') ?? '');

function isDone(block: Block): boolean {
  if (block.ticked !== undefined) return block.ticked;
  const boxes = descendants(block).filter((child) => child.ticked !== undefined);
  if (saysDone(block) || (boxes.length > 0 && boxes.every((box) => box.ticked))) return true;
  // Chat models decorate with ✅, so it is a tick only beside tasks that have an empty box.
  if (opensWithTick(block) && block.parent?.children.slice(0, 50).some((sibling) => sibling.ticked === false))
    return true;
  return ancestors(block).some((group) =>
    group.markers.length > 0 ? saysDone(group) : DONE_SECTION.test(group.title),
  );
}

/** Finds the blocks that say when the task is done, if they are simple enough to move out of its body whole. */
function criteriaOf(task: Block): Block[] {
  const isCriteria = (block: Block): boolean =>
    fieldOf(block)?.kind === 'doneWhen' && block.ticked === undefined;
  return descendants(
    task,
    (block) => !block.parent || block.parent === task || !isCriteria(block.parent),
  ).filter(isCriteria);
}

function conditionsIn(criteria: Block): string[] {
  const lines = descendants(criteria).filter(
    (block) => block.kind !== 'code' && (block.children.length === 0 || !fieldOf(block)),
  );
  return [fieldOf(criteria)?.value ?? '', ...lines.map((block) => block.title)].filter(
    (line) => /[\p{L}\d]/u.test(line) && line.length > 1,
  );
}

function bodyOf(task: Block, lines: string[], moved: Block[]): string {
  if (task.kind === 'row' || task.declared)
    return task.children
      .filter((cell) => !moved.includes(cell))
      .map((cell) => cell.text)
      .join('\n');
  const omitted = new Set(
    moved.flatMap(({ line, end }) => Array.from({ length: end - line + 1 }, (_, offset) => line + offset)),
  );
  const kept = lines.slice(task.line, task.end).filter((_, index) => !omitted.has(task.line + index + 1));
  return dedented(kept)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+/, '')
    .trimEnd();
}

/** Returns the full text of a title that was shortened, keeping its Markdown if the line holds nothing else. */
function openingOf(task: Block, written: string, lines: string[]): string {
  if (task.kind === 'row' || task.declared || written !== task.title) return written;
  return (lines[task.line - 1] ?? '').replace(/^[\s#-]*(?:\d+[.)] )?(?:\[.\] )?/, '');
}

/** Extracts a task's title, body and conditions from the plan's text, leaving out the blocks in `without`. */
export function workOf(task: Block, { lines, omitted, titles }: Wording, without: Block[] = []): DraftStep {
  const written = titles.get(task) ?? task.title;
  const title = titleOf(task, written);
  const criteria = criteriaOf(task).filter(
    (block) => !ancestors(block).some((outer) => without.includes(outer)),
  );
  const moved = criteria.filter(
    (block) => conditionsIn(block).length > 0 && descendants(block).every(({ kind }) => kind !== 'code'),
  );
  const isCut = written.replace(ESTIMATE, '').length > title.length + 2;
  const opening = isCut ? openingOf(task, written, lines) : (ESTIMATE.exec(written)?.[0].trim() ?? '');
  return {
    title,
    body: [
      opening,
      bodyOf(task, lines, [...moved, ...without, ...descendants(task).filter((block) => omitted.has(block))]),
    ]
      .filter(Boolean)
      .join('\n'),
    doneWhen: criteria.flatMap(conditionsIn),
    done: isDone(task),
    lines: [task.line, task.end],
  };
}

/** A task can be split at its subheadings, or else at its list items. Notes about the task do not count. */
export function subStepsOf(task: Block): Block[] {
  const isWork = (block: Block): boolean =>
    !fieldOf(block) && (block.markers.length > 0 || (roleOf(block) ?? 'plan') === 'plan');
  const isStep = (block: Block): boolean =>
    block.kind === 'item' || (block.kind === 'heading' && !roleOf(block));
  const stepsIn = (block: Block): Block[] =>
    block.children.filter(isWork).flatMap((child) => (isStep(child) ? child : stepsIn(child)));
  const steps = stepsIn(task).filter((step) => step.title !== '');
  const marked = steps.filter(
    (step) => step.kind === 'heading' || step.markers.length > 0 || step.ticked !== undefined,
  );
  if (marked.length > 1) return marked;
  return steps.length > 1 ? steps : [];
}
