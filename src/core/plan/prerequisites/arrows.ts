import { ancestors } from '../outline/block';
import type { Masked } from './mentions';
import type { Reference } from './references';
import {
  oriented,
  scopesIn,
  type Passage,
  type Source,
  type Statement,
  type StatementReader,
} from './statement';

const ARROW = /[-=─]>|[→⇒➡⟶▶►➔➜]|─{2}/;
const BACK_ARROW = /<[-=─]|[←⇐⟵]/;
const DRAWN = /[-=─]>|<[-=─]|[→⇒➡⟶▶►➔➜←⇐⟵↓▼├└│]/;
/** A line that only connects the lines above and below it. */
const CONNECTOR = /^[ ─│|├┤┬┴┼┌┐└┘]*(?:[│|├┤┬┴┼↓▼v⬇]|[└┌]─+[┘┐])(?:[ ─│|├┤┬┴┼┌┐└┘↓▼v⬇]|\ufe0f)*(?:\(.*\))?$/;
const BRANCH = /^[ │|]*(?=[├└+`\\]-?[─→>-]|[├└] )/;
const SUGGESTION = /critical path|クリティカルパス|最長経路/i;
const DIAGRAM = /^(?:|text|txt|plain(?:text)?|ascii)$/;
/** Words in brackets after a stop: "T5 (needs T2)". */
const REMARK = /(?<=[\ue000-\uefff][^(]{0,40})\((?=[^()]*[a-z\u3040-\u9fff])[^()]*\)/g;
/** How far up a branch looks for its trunk. */
const REACH = 60;

type Edge = [before: Reference[], waiting: Reference[]];

/** "R → R, R → R". What stands before a colon at the start, or after one at the end, is a caption. */
function chainIn(line: Masked): Edge[] {
  // "R → depends on R" is a sentence.
  if (/(?:→|->) ?(?:depends|requires|needs|after)|に依存/.test(line.text)) return [];
  const backwards = BACK_ARROW.test(line.text);
  return line.text.split(/[;。]/).flatMap((chain) => {
    const stops = chain
      .split(backwards ? BACK_ARROW : ARROW)
      .map((stop, index) => (index === 0 ? stop.split(':').reverse() : stop.split(':')))
      .map(
        (parts) =>
          parts.map((part) => line.in(part.replace(REMARK, ''))).find((found) => found.length > 0) ?? [],
      )
      .filter((stop) => scopesIn(stop).length > 0);
    if (backwards) stops.reverse();
    return stops.slice(1).map((stop, index): Edge => [stops[index] ?? [], stop]);
  });
}

const stopsOf = (line?: Masked): Reference[][] =>
  line
    ? line.text
        .replace(REMARK, '')
        .split(ARROW)
        .map((stop) => line.in(stop))
    : [];
const firstStop = (line: Masked): Reference[] => stopsOf(line).find((stop) => stop.length > 0) ?? [];
const lastStop = (line?: Masked): Reference[] => stopsOf(line).at(-1) ?? [];

/** Rows of a drawing that runs downwards. Lines that go straight down keep to their columns; a bar joins them all. */
function downTo(line: Masked, above: Masked[]): Edge[] {
  const drawn = above.filter(({ folded }) => folded.trim() !== '');
  const upper = drawn.findIndex(({ folded }) => !CONNECTOR.test(folded));
  if (upper < 1) return [];
  const [sources, targets] = [lastStop(drawn[upper]), firstStop(line)];
  const strokes = [...(drawn[upper - 1]?.folded ?? '').matchAll(/[│|↓▼v⬇├┤└┘]/g)].map(({ index }) => index);
  const inColumns = sources.length > 1 && /^[^,、+&]* {3}/.test(drawn[upper]?.text.trim() ?? '');
  if (!inColumns) return [[sources, targets]];
  const over = (column: number, row: Reference[]): Reference[] =>
    row.filter(({ start }, at) => at === 0 || start <= column + 1).slice(-1);
  const isJoined = drawn.slice(0, upper).some(({ folded }) => folded.includes('─'));
  return strokes.map((column) => [over(column, sources), isJoined ? targets : over(column, targets)]);
}

/** The edges that reach a line of a drawing from other lines: down a "↓", along a "├─", or into a join. */
function drawnInto(line: Masked, at: number, lines: Masked[]): Edge[] {
  const above = lines.slice(Math.max(0, at - REACH), at).reverse();
  const edges: Edge[] = [];
  const column = BRANCH.exec(line.folded)?.[0].length;
  if (column !== undefined) {
    const trunk = above
      .map(({ references }) => references.findLast(({ start }) => start <= column))
      .find(Boolean);
    if (trunk) edges.push([[trunk], firstStop(line)]);
  } else if (/^ *(?:→|->|↓)/.test(line.folded)) {
    edges.push([lastStop(above.find(({ references }) => references.length > 0)), firstStop(line)]);
  } else edges.push(...downTo(line, above));
  const join = /[┐┘┤]$/.exec(line.folded);
  if (join) {
    const towards = join[0] === '┘' ? above : [...lines.slice(at + 1, at + REACH), ...above];
    const joined = towards.find(({ text }) => /[┼┬┴├][^┐┘┤]*[\ue000-\uefff]/.test(text.slice(0, 200)));
    const beyond = joined?.text.slice(
      Math.max(...[...'┼┬┴├'].map((glyph) => joined.text.lastIndexOf(glyph))),
    );
    edges.push([line.references.slice(-1), joined?.in(beyond ?? '').slice(0, 1) ?? []]);
  }
  return edges;
}

function read({ block, onOrder }: Passage, { mentions }: Source): Statement[] {
  const written =
    block.kind === 'code' ? block.title.split('\n').map((line) => line.slice(0, 400)) : [block.text];
  const lines = written.map((line) => mentions.mask(line, undefined, onOrder));
  const suggested = [block, ...ancestors(block).slice(0, 1)].some(({ text }) => SUGGESTION.test(text));
  return lines.flatMap((line, at) =>
    [...chainIn(line), ...drawnInto(line, at, lines)]
      .filter(
        (edge) =>
          onOrder || suggested || edge.flat().every(({ bare }) => !bare) || /order|順/i.test(line.folded),
      )
      .map(([before, waiting]): Statement => {
        const force = suggested || SUGGESTION.test(line.folded) ? 'advice' : 'drawn';
        return {
          waiting: scopesIn(waiting),
          after: scopesIn(before),
          evidence: written[at]?.trim() ?? '',
          force,
        };
      })
      .filter(({ waiting, after }) => waiting.length > 0 && after.length > 0),
  );
}

/** `Phase 1 → Phase 2`, `T3 ← T1, T2`, and graphs drawn with characters. Within a task, arrows show data flow instead. */
export const arrows: StatementReader = (source) =>
  oriented(
    source.passages
      .filter(
        ({ block, inTask }) =>
          !inTask &&
          (block.kind === 'code'
            ? DIAGRAM.test(block.text) && DRAWN.test(block.title)
            : DRAWN.test(block.text)),
      )
      .flatMap((passage) => read(passage, source)),
  );
