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
const DRAWN = /[-=─]>|<[-=─]|[→⇒➡⟶▶►➔➜←⇐⟵↓▼├└]/;
const DOWN = /^[ │|]*[↓▼v⬇](?:[ │|↓▼v⬇]|\ufe0f)*(?:\(.*\))?$/;
const BRANCH = /^[ │|]*(?=[├└+`\\]-?[─→>-]|[├└] )/;
const SUGGESTION = /critical path|クリティカルパス|最長経路/i;
const DIAGRAM = /^(?:|text|txt|plain(?:text)?|ascii)$/;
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
          parts
            .map((part) => line.in(part.replace(/(?<=[\ue000-\uefff][^(]{0,40})\([^()]*\p{L}[^()]*\)/gu, '')))
            .find((found) => found.length > 0) ?? [],
      )
      .filter((stop) => scopesIn(stop).length > 0);
    if (backwards) stops.reverse();
    return stops.slice(1).map((stop, index): Edge => [stops[index] ?? [], stop]);
  });
}

const firstStop = (line: Masked): Reference[] =>
  line.text
    .split(ARROW)
    .map((stop) => line.in(stop))
    .find((stop) => stop.length > 0) ?? [];
const lastStop = (line?: Masked): Reference[] => line?.in(line.text.split(ARROW).at(-1) ?? '') ?? [];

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
  } else if (above[0] && (DOWN.test(above[0].folded) || /^ *(?:→|->|↓)/.test(line.folded))) {
    edges.push([lastStop(above.find(({ references }) => references.length > 0)), firstStop(line)]);
  }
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
