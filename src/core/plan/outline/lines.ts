import { linesOf } from '../cards/leftovers';
import { fieldKind } from '../vocabulary/fields';
import { roleNamed } from '../vocabulary/sections';
import { blockAt, type Block } from './block';
import { fencesOf } from './fences';
import { frontMatterOf } from './front-matter';
import { readInline } from './inline';
import type { Marker } from './marker';
import { tableAt } from './table';
import { BRANCH, withoutFrames } from './terminal';
import { joinWrapped } from './wrapping';

const BULLET = /^( *)(?:[-*+][ \t]+|[–—−‐－＊○●▪▫►▸‣⁃∙·◦][ \t]+|[•・･◦‣▪●][ \t]*)(?=\S)/;

export const indentOf = (line: string): number => line.length - line.trimStart().length;

/** Removes the indentation that all the lines share. */
export function dedented(lines: string[]): string[] {
  const margin = lines.reduce(
    (least, line) => (line === '' ? least : Math.min(least, indentOf(line))),
    Infinity,
  );
  return lines.map((line) => line.slice(margin));
}

/** Splits the text into lines, and normalises their digits, spaces, indentation and bullets. */
export function cleanLines(text: string): string[] {
  const lines = linesOf(
    text
      .replace(/[\ufeff\u200b\u2060]/g, '')
      .replace(/[０-９Ａ-Ｚａ-ｚ＃［］]/g, (wide) => wide.normalize('NFKC'))
      .replace(/[\u00a0\u2000-\u200a\u202f]/g, ' '),
  );
  const isQuoted = lines.every((line) => line.startsWith('>') || line.trim() === '');
  return dedented(
    withoutFrames(isQuoted ? lines.map((line) => line.slice(1)) : lines).map((line) =>
      line
        .replace(/^\s+/, (indent) => indent.replace(/\t/g, '    ').replace(/\u3000/g, '  '))
        .replace(/\u3000/g, ' ')
        .replace(BULLET, '$1- '),
    ),
  );
}

function blockOf(line: string, number: number, next = ''): Block {
  const depth = indentOf(line);
  const content = line.slice(depth);
  if (/^[-*_=─━―⸻ ]+$/.test(content) && /.{3}|⸻/.test(content)) return blockAt('rule', number, { depth });
  const heading = /^(#{1,6})(?:\s+|(?=[^\d#\s!a-z]))/.exec(content);
  if (heading && depth < 4) {
    return blockAt('heading', number, {
      ...readInline(content.slice(heading[0].length).replace(/ #{1,6}$/, '')),
      depth: heading[1]?.length,
    });
  }
  if (content.startsWith('- ')) return blockAt('item', number, { ...readInline(content.slice(2)), depth });
  const branch = BRANCH.exec(line)?.[0].length;
  if (branch) return blockAt('item', number, { ...readInline(line.slice(branch)), depth: branch });
  if (content.startsWith('>'))
    return blockAt('text', number, {
      ...readInline(content.replace(/^[> ]+/, '')),
      markers: [],
      ticked: undefined,
      depth,
    });
  const inline = readInline(content.replace(/\t/g, ' '));
  const isItem = inline.ticked !== undefined || inline.markers[0]?.kind === 'number';
  if (/^={3,}$/.test(next)) return blockAt('heading', number, { ...inline, depth: 1 });
  return blockAt(isItem ? 'item' : 'text', number, { ...inline, depth });
}

/** Makes one block for each line, fence and table row. The blocks are not nested yet. */
export function blocksOf(lines: string[]): Block[] {
  const fences = new Map(fencesOf(lines).map((fence) => [fence.open, fence]));
  const frontMatter = frontMatterOf(lines);
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (line === '') continue;
    const fence = fences.get(at);
    const table = fence ? undefined : tableAt(lines, at);
    if (at === frontMatter?.open) {
      for (const todo of frontMatter.todos) blocks.push(todo);
      at = frontMatter.close;
    } else if (fence) {
      const title = lines.slice(at + 1, fence.close).join('\n');
      blocks.push(
        blockAt('code', at + 1, { end: fence.close + 1, depth: indentOf(line), title, text: fence.language }),
      );
      at = fence.close;
    } else if (table) {
      for (const row of table.rows) blocks.push({ ...row, depth: indentOf(line) });
      at = table.next - 1;
    } else blocks.push(blockOf(line, at + 1, lines[at + 1]));
  }
  joinWrapped(blocks);
  unmarkReferences(blocks);
  numberLabelled(blocks);
  markInserted(blocks.flatMap((block) => block.markers));
  return fences.size === 0 ? withoutComments(blocks, lines) : blocks;
}

/** Code pasted without its fence keeps its comments, so where steps are bare lines, "# settings.py" is not a heading. */
function withoutComments(blocks: Block[], lines: string[]): Block[] {
  const firstStep = blocks.find(({ markers }) => markers.length > 0);
  const isPlain =
    firstStep !== undefined &&
    firstStep.kind !== 'heading' &&
    !lines.some((line) => /^##|\*\*|^- \[/.test(line));
  if (!isPlain) return blocks;
  const isComment = ({ kind, line, title }: Block): boolean =>
    kind === 'heading' && line > firstStep.line && !roleNamed(title);
  return blocks.map((block) =>
    isComment(block) ? blockAt('code', block.line, { title: block.text }) : block,
  );
}

/** A bare "Task 1" under a bare "Dependencies" is a reference that lost its bullet, so it does not start a task. */
function unmarkReferences(blocks: Block[]): void {
  let isListed = false;
  for (const block of blocks) {
    const isReference: boolean =
      isListed && block.kind === 'text' && block.markers.length > 0 && block.title === '';
    if (isReference) Object.assign(block, { markers: [], title: block.text });
    isListed =
      isReference ||
      (block.kind === 'text' && !/[:：]./.test(block.title) && fieldKind(block.title) === 'after');
  }
}

/** In a plan that numbers nothing but its lists, each "Task: Add the table" is a task. Elsewhere it is a step's field. */
function numberLabelled(blocks: Block[]): void {
  if (blocks.some(({ kind, markers: [marker] }) => marker && (kind !== 'item' || marker.kind !== 'number')))
    return;
  const label = /^(?:task|ticket|タスク|チケット) ?[:：] ?(?=.)/i;
  const labelled = blocks.filter(
    ({ kind, depth, title }) => (kind === 'heading' || (kind === 'text' && depth === 0)) && label.test(title),
  );
  if (labelled.length < 2) return;
  labelled.forEach((block, at) => {
    block.markers = [{ kind: 'task', word: 'task', id: String(at + 1) }];
    block.title = block.title.replace(label, '');
  });
}

function markInserted(markers: Marker[]): void {
  const written = new Set(markers.map(({ word, id }) => `${word} ${id}`));
  for (const marker of markers) {
    const whole = /^(\d+)\.5$/.exec(marker.id)?.[1];
    if (whole && written.has(`${marker.word} ${whole}`) && !written.has(`${marker.word} ${whole}.4`))
      marker.inserted = true;
  }
}
