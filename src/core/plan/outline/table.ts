import { fieldKind } from '../vocabulary/fields';
import { blockAt, type Block } from './block';
import { plainText, readInline } from './inline';
import { markerOf, readMarker, MARKER_WORD, type Marker } from './marker';

const ID_COLUMN = new RegExp(
  `^(?:#|no\\.?|id|key|order|seq|番号|項番|順|順番|順序|wbs|(${MARKER_WORD}) ?(?:id|#|no\\.?|番号)?)$`,
  'i',
);
const TITLE_COLUMNS = [
  /^(?:(?:task|ticket|issue|story|step) )?(?:title|name)$|^(?:タスク|作業|チケット|issue ?)?(?:名称?|タイトル)$|^件名$/i,
  /^(?:(?:sub-?)?tasks?|to-?dos?|actions?(?: items?)?|work(?: items?)?|tickets?|issues?|(?:user )?story|activity|タスク(?:内容|概要)?|(?:作業|実装|実施|対応)(?:内容|項目)?|やること)$/i,
  /^(?:(?:task )?description|summary|what(?: to do)?|steps?|phase|milestone|feature|deliverables?|item|scope|focus|goal|内容|概要|項目|機能名?|説明|ステップ|フェーズ|工程|手順)$/i,
];

/** Matches an id that is not a number, such as `b`, `S2D-0` or `setup-db`. */
const SLUG = /^(?:[a-z]|[a-z]\w*(?:[-.]\w+)+|[a-z]+\d\w*)$/i;
const DEFERRED = /^(?:future|later|total|将来|今後|合計)/i;

const PIPE = /[|│]/;
/** Matches Markdown's delimiter row, or a horizontal line of a table drawn by a terminal. */
const isDelimiter = (line = ''): boolean =>
  /[|├]/.test(line) && /[-─]/.test(line) && /^[ |:├┼┤─-]+$/.test(line);
const piped = (line: string): string[] =>
  line
    .trim()
    .replace(/^[|│]|[|│]$/g, '')
    .split(/(?<!\\)[|│]/);
const tabbed = (line: string): string[] => line.split('\t');
const onlyMarker = (cell: string): boolean =>
  /^\d{1,4}(?:[._-]\d+)*[a-z]?$/i.test(cell) || readMarker(cell)?.rest === '';

const isDetail = (header: string): boolean => !['id', 'title', undefined].includes(fieldKind(header));

function markerIn(cell: string, header: string): Marker | undefined {
  const word = ID_COLUMN.exec(header)?.[1];
  if (word && /^\d/.test(cell)) return markerOf(word, cell);
  return (readMarker(cell) ?? readMarker(`${cell}. `))?.marker;
}

/** A row of a task table is read as a titled block whose other cells are `Header: value` lines under it. */
function rowsOf(header: string[], table: { line: number; cells: string[] }[]): Block[] {
  const rows = table.map(({ cells }) => cells);
  const mostlyMarkers = (column: number): boolean =>
    rows.filter((row) => onlyMarker(plainText(row[column] ?? ''))).length * 2 > rows.length;
  const mostlySlugs = (column: number): boolean =>
    rows.filter((row) => SLUG.test(plainText(row[column] ?? ''))).length * 2 > rows.length;
  const id = header.findIndex((name, column) =>
    ID_COLUMN.test(name) && !isDetail(name)
      ? mostlyMarkers(column) || mostlySlugs(column)
      : column === 0 && !isDetail(name) && mostlyMarkers(column),
  );
  const betterId = header.findIndex(
    (name, column) => /id$/i.test(name) && !isDetail(name) && mostlyMarkers(column),
  );
  const idColumn = betterId >= 0 ? betterId : id;
  const named = TITLE_COLUMNS.map((pattern) =>
    header.findIndex((name, column) => pattern.test(name) && column !== idColumn && !mostlyMarkers(column)),
  );
  const ordered = idColumn >= 0 && header.some((name) => fieldKind(name) === 'after');
  const titleColumn =
    named.find(
      (column, rank) =>
        column >= 0 && (rank === 1 || idColumn >= 0 || header.toSpliced(column, 1).some(isDetail)),
    ) ?? (ordered && !isDetail(header[idColumn + 1] ?? '') ? idColumn + 1 : -1);

  return table.map(({ line, cells }) => {
    const [first = '', ...rest] = cells;
    const isPair = rest.length === 1 && fieldKind(plainText(first));
    if (titleColumn < 0 && isPair) return blockAt('text', line, readInline(`${first}: ${rest[0]}`));
    const titleAt = titleColumn >= 0 ? titleColumn : Math.max(idColumn, 0);
    const written = plainText(cells[idColumn] ?? '');
    const row = blockAt(
      titleColumn >= 0 && !DEFERRED.test(written) ? 'row' : 'data',
      line,
      readInline(cells[titleAt] ?? ''),
    );
    const marker = markerIn(written, header[idColumn] ?? '');
    // If the id has its own column, a code at the start of the title is part of the title.
    if (marker && titleAt !== idColumn && row.markers.length > 0) row.title = row.text;
    // "2. Billing" in a column "Phase" is phase 2.
    const word = ID_COLUMN.exec(header[titleAt] ?? '')?.[1];
    if (word) row.markers = row.markers.map((own) => (own.kind === 'number' ? markerOf(word, own.id) : own));
    if (marker) row.markers = [marker];
    else if (SLUG.test(written)) row.slug = written.toLowerCase();
    row.children = cells.flatMap((cell, column) => {
      const text = `${header[column] ?? ''}: ${plainText(cell)}`;
      const skipped =
        column === titleAt ||
        column === idColumn ||
        (cell === '' && fieldKind(header[column] ?? '') !== 'after');
      return skipped ? [] : blockAt('text', line, { text, title: text });
    });
    return row;
  });
}

/** Reads the table that starts at an index. Its cells are separated by pipes, or by tabs if it was copied as rendered. */
export function tableAt(lines: string[], at: number): { rows: Block[]; next: number } | undefined {
  const head = lines[at] ?? '';
  /** Some pastes have a blank line after every line. */
  const below = (index: number): number => (lines[index + 1] === '' ? index + 2 : index + 1);
  const hasPipes = PIPE.test(head) && isDelimiter(lines[below(at)]);
  if (!hasPipes && !head.trim().includes('\t')) return;
  const cellsOf = (line: string): string[] =>
    (hasPipes ? piped(line) : tabbed(line)).slice(0, 30).map((cell) => cell.trim());
  const header = cellsOf(head).map(plainText);
  if (!hasPipes && !header.some((name) => TITLE_COLUMNS.some((pattern) => pattern.test(name)))) return;
  const table = [];
  let last = at;
  for (let next = below(at); ; next = below(next)) {
    const line = lines[next] ?? '';
    if (isDelimiter(line)) continue;
    // After a blank line, a row must have the right number of cells and must not be the header of another table.
    const fits =
      lines[next - 1] !== '' || (cellsOf(line).length === header.length && !isDelimiter(lines[below(next)]));
    if (!fits || !(hasPipes ? PIPE.test(line) : line.includes('\t'))) break;
    table.push({ line: next + 1, cells: cellsOf(line) });
    last = next;
  }
  return { rows: rowsOf(header, table), next: last + 1 };
}
