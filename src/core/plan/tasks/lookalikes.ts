// This file recognises lists that have ids like those of tasks, but are not tasks.
import { ancestors, type Block } from '../outline/block';
import { isAction, shareOf } from '../vocabulary/actions';

const hasCode = ({ markers }: Block): boolean => markers[0]?.kind === 'code';
const asks = (blocks: Block[]): boolean => shareOf(blocks, ({ title }) => isAction(title)) >= 0.5;

/** Returns a task's id, advanced by `onward`. T3 advanced by one is `t 4`. */
function idOf({ markers: [marker] }: Block, onward = 0): string {
  const id = marker?.id.replace(/(\d+)[a-z]?$/, (_, last: string) => String(Number(last) + onward));
  return `${marker?.word} ${id}`;
}

const isTask = ({ ticked, markers: [marker] }: Block): boolean =>
  ticked !== undefined || marker?.kind === 'step' || marker?.kind === 'task' || marker?.kind === 'number';
const isDetail = (block: Block): boolean =>
  hasCode(block) &&
  (block.kind === 'item' || block.kind === 'text') &&
  block.ticked === undefined &&
  ancestors(block).some(isTask);

/** A task's details may open with a standard, a screen or a ticket (`NIP-11`). Ids of sub-tasks count up instead. */
export function areMentions(blocks: Block[]): boolean {
  if (shareOf(blocks, isDetail) <= 0.5) return false;
  const ids = new Set(blocks.map((block) => idOf(block)));
  const hasNeighbour = (block: Block): boolean => ids.has(idOf(block, 1)) || ids.has(idOf(block, -1));
  const areTickets = ids.size === blocks.length && blocks.length > 1 && asks(blocks);
  return shareOf(blocks, hasNeighbour) < 0.5 && !areTickets;
}

const TESTS = /\btest(?:s|ing| cases| plan)?\b|テスト/i;

/** Recognises test cases, such as "T1 Login succeeds" under "Tests". */
export const areTestCases = (blocks: Block[]): boolean =>
  blocks.every((block) => hasCode(block) && TESTS.test(block.parent?.title ?? '')) && !asks(blocks);
