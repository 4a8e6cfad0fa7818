// Follows the lines of a graph that is drawn with characters. Models draw them a few columns off, so ends that nearly
// meet are joined.
import { groupBy } from '../outline/block';

/** A range of screen columns, including both ends. */
interface Span {
  from: number;
  to: number;
}

interface Label<Node> extends Span {
  nodes: Node[];
}

/** Wires that touch one another, and the labels that they lead from and to. */
interface Net<Node> {
  sources: Label<Node>[];
  targets: Label<Node>[];
  joined?: Net<Node>;
}

/** Where a wire leaves its row. */
interface End<Node> {
  column: number;
  glyph: string;
  net: Net<Node>;
  /** The wire comes from a label on its left. */
  fed: boolean;
  met?: boolean;
}

interface Row<Node> {
  labels: Label<Node>[];
  ups: End<Node>[];
  downs: End<Node>[];
}

/** Matches a wire, or else the words up to the next wire or wide gap. */
const PIECE = /([─│├┤┬┴┼┌┐└┘↓→]+)|(?:[^─│├┤┬┴┼┌┐└┘↓→ ]| {1,2}(?=[^─│├┤┬┴┼┌┐└┘↓→ ]))+/g;
const WIDE = /[\u3000-\u9fff\uff01-\uff60]/g;
/** A wire may skip this many rows, and may be misaligned by this many columns. */
const MOST_ROWS_SKIPPED = 40;
const MOST_COLUMNS_OFF = 12;
/** A row with more wire ends is probably not a task graph, and matching them all would be slow. */
const MOST_ENDS = 20;

/** Normalises each kind of stroke to one character and removes strokes within brackets, keeping the columns. */
const redrawn = (line: string): string =>
  line
    .replace(/[(（][^()（）]*[)）]/g, (remark) => remark.replace(/[→>|↓]|-(?=[->])/g, ' '))
    .replace(/(?<=^| )[|+](?=-|─)/g, '├')
    .replace(/(?<=^| )[`\\](?=-|─)/g, '└')
    .replace(/(?<=-)\+/g, '┼')
    .replace(/[-=]{2,}>?|[-=]?>|[━═]/g, (stroke) => '─'.repeat(stroke.length))
    .replace(/[⇒➡⟶▶►➔➜▸]/g, '→')
    .replace(/[▼⬇]|(?<=^| )v(?= |$)/g, '↓')
    .replace(/[|┃]/g, '│')
    .replace(/[╭╮╰╯↳]/g, (corner) => '┌┐└┘└'['╭╮╰╯↳'.indexOf(corner)] ?? '');

/** Removes the frames around labels, which would be mistaken for wires. */
function unboxed(lines: string[]): string[] {
  let inBox = false;
  return lines.map((line, at) => {
    const opens = !inBox && /┌[─┴↓]+┐/.test(line) && /│ *[^ │─↓→][^│]*│/.test(lines[at + 1] ?? '');
    const closes = inBox && /└[─┬]+┘/.test(line);
    inBox = opens || (inBox && !closes);
    if (!opens && !closes) return inBox ? line.replace(/[│├┤]/g, ' ') : line;
    return line.replace(/[┌└][─┴┬↓]+[┐┘]/g, (edge) => edge.replace(/[^┴┬↓]/g, ' ').replace(/\S/g, '↓'));
  });
}

const widthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

function rowOf<Node>(line: string, nodesIn: (words: string) => Node[], nets: Net<Node>[]): Row<Node> {
  const row: Row<Node> = { labels: [], ups: [], downs: [] };
  let [column, read] = [0, 0];
  let left: Label<Node> | undefined;
  let open: Net<Node> | undefined;
  for (const { 0: piece, 1: wire, index } of line.matchAll(PIECE)) {
    const from = (column += widthOf(line.slice(read, index)));
    read = index;
    if (wire === undefined) {
      const label = { from, to: from + widthOf(piece) - 1, nodes: nodesIn(piece) };
      if (label.nodes.length === 0) continue;
      row.labels.push((left = label));
      open?.targets.push(label);
      open = undefined;
      continue;
    }
    const leadsIn = /^[─┤┬┴┼┐┘→]/.test(wire);
    const net: Net<Node> = (leadsIn && open) || { sources: leadsIn && left ? [left] : [], targets: [] };
    if (net !== open) nets.push(net);
    [...wire].forEach((glyph, offset) => {
      const end = { column: from + offset, glyph, net, fed: leadsIn };
      if ('│├┤┴┼└┘↓'.includes(glyph)) row.ups.push({ ...end });
      if ('│├┤┬┼┌┐↓'.includes(glyph)) row.downs.push({ ...end });
    });
    open = /[─├┬┴┼┌└→]$/.test(wire) ? net : undefined;
    left = undefined;
  }
  return { ...row, ups: row.ups.slice(0, MOST_ENDS), downs: row.downs.slice(0, MOST_ENDS) };
}

function rootOf<Node>(net: Net<Node>): Net<Node> {
  let root = net;
  while (root.joined) root = root.joined;
  return root;
}

const distance = (column: number, { from, to }: Span): number => Math.max(from - column, column - to, 0);

function nearest<Item>(items: Item[], gap: (item: Item) => number, within: number): Item | undefined {
  return items.filter((item) => gap(item) <= within).sort((a, b) => gap(a) - gap(b))[0];
}

/** Joins an end that points up to the wire or label that it hangs from. */
function connectUp<Node>(up: End<Node>, above: Row<Node>[]): void {
  for (const { labels, ups, downs } of above) {
    const wireWithin = (columns: number): End<Node> | undefined =>
      nearest(downs, ({ column }) => Math.abs(column - up.column), columns);
    const over = up.fed ? undefined : nearest(labels, (label) => distance(up.column, label), 1);
    const startsLater = labels.length > 0 && labels.every(({ from }) => from > up.column + 1);
    const down =
      wireWithin(1) ?? (over || (startsLater && !up.fed) ? undefined : wireWithin(MOST_COLUMNS_OFF));
    if (down) {
      down.met = true;
      if (rootOf(up.net) !== rootOf(down.net)) rootOf(up.net).joined = rootOf(down.net);
      return;
    }
    // A branch may be indented further than its trunk is long, and a lone arrow may stand left of a centred label.
    const trunk = over ?? labels.findLast(({ from }) => from <= up.column);
    const source = trunk ?? ('│↓'.includes(up.glyph) && ups.length === 0 ? labels[0] : undefined);
    if (source) return void (up.fed || up.net.sources.push(source));
  }
}

/** Joins an end that points down to the label under it, if no wire continues it. */
function connectDown<Node>(down: End<Node>, below: Row<Node>[]): void {
  const isArrow = down.glyph === '↓';
  const { labels = [] } = below.slice(0, isArrow ? 3 : 1).find((row) => row.labels.length > 0) ?? {};
  const under = nearest(labels, (label) => distance(down.column, label), isArrow ? Infinity : 1);
  if (under && !'├┤┼'.includes(down.glyph)) down.net.targets.push(under);
}

/** Returns the labels that each set of touching wires connects. */
export function traceWires<Node>(
  lines: string[],
  nodesIn: (words: string) => Node[],
): { sources: Node[]; targets: Node[] }[] {
  const nets: Net<Node>[] = [];
  const rows = unboxed(lines.map(redrawn)).map((line) => rowOf(line, nodesIn, nets));
  rows.forEach(({ ups }, at) => {
    for (const up of ups) connectUp(up, rows.slice(Math.max(0, at - MOST_ROWS_SKIPPED), at).reverse());
  });
  rows.forEach(({ downs }, at) => {
    for (const down of downs) if (!down.met) connectDown(down, rows.slice(at + 1, at + 4));
  });
  return [...groupBy(nets, rootOf).values()].map((wires) => ({
    sources: [...new Set(wires.flatMap(({ sources }) => sources))].flatMap(({ nodes }) => nodes),
    targets: [...new Set(wires.flatMap(({ targets }) => targets))].flatMap(({ nodes }) => nodes),
  }));
}
