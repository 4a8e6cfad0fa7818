import { fenceFor } from '../../core/fenced';
import { markdownText } from '../text';

/** A stretch of a report that is to be a link. */
export interface Link {
  start: number;
  end: number;
  href: string;
}

const FENCE = /^ *(?:```|~~~)/;
const SHAPE = /^(?<indent> *)(?:(?<heading>#{1,6} +)|(?<bullet>[-*+] +|\d{1,3}[.)] +))?/;
const TABLE_RULE = /^ *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$/;
/** A cell runs to the next pipe that is neither escaped nor inside code. */
const CELL = /(?:\\\||`[^`]*`|[^|])+/g;
const INLINE = /(?<!`)(?<ticks>`+)(?!`)(?<code>.{1,1000}?)(?<!`)\k<ticks>(?!`)|\*\*(?<bold>[^*]{1,200})\*\*/g;

/**
 * A report as Markdown that keeps its headings, lists, tables, bold and code, and has no link but `links`. None of the
 * agent's own markup is passed on: it is all written anew around escaped text.
 */
export function reportMarkdown(text: string, links: Link[]): string {
  const escaped = (from: number, to: number): string => {
    const part = text.slice(from, to);
    return part.trim() ? part.replace(/\S(?:.*\S)?/s, markdownText) : part;
  };
  const linked = (from: number, to: number): string => {
    let result = '';
    for (const { start, end, href } of links) {
      if (start < from || end > to) continue;
      result += `${escaped(from, start)}[${escaped(start, end)}](${href})`;
      from = end;
    }
    return result + escaped(from, to);
  };
  const inline = (from: number, to: number): string => {
    const base = from;
    let result = '';
    for (const { 0: whole, index, groups = {} } of text.slice(from, to).matchAll(INLINE)) {
      const [start, end] = [base + index, base + index + whole.length];
      const { ticks = '**', bold } = groups;
      const inner = [start + ticks.length, end - ticks.length] as const;
      const hasLink = links.some((link) => link.start >= start && link.end <= end);
      result += linked(from, start);
      if (bold) result += `**${inline(...inner).trim()}**`;
      else result += hasLink ? linked(...inner) : codeSpan(text.slice(...inner));
      from = end;
    }
    return result + linked(from, to);
  };

  const cellsOf = (start: number, line: string): string[] => {
    const from = start + line.length - line.trimStart().length;
    return [...line.trim().matchAll(CELL)].map(({ 0: cell, index }) =>
      inline(from + index, from + index + cell.length).trim(),
    );
  };

  const fence = fenceFor(text);
  let inCode = false;
  let offset = 0;
  let inTable = false;
  const source = text.split('\n');
  const lines = source.map((line, number) => {
    const [start, end] = [offset, offset + line.length];
    offset = end + 1;
    if (FENCE.test(line)) {
      inCode = !inCode;
      return inCode ? `\n${fence}` : `${fence}\n`;
    }
    const wasInTable = inTable;
    inTable = !inCode && line.includes('|') && (inTable || isTableRule(source[number + 1] ?? ''));
    if (inCode || !line.trim()) return line;
    if (inTable) {
      if (wasInTable && isTableRule(line)) return undefined;
      const cells = cellsOf(start, line);
      const row = `| ${cells.join(' | ')} |`;
      return wasInTable ? row : `\n${row}\n|${' --- |'.repeat(cells.length)}`;
    }
    const shape = SHAPE.exec(line);
    const { indent = '', heading, bullet } = shape?.groups ?? {};
    const body = inline(start + (shape?.[0].length ?? 0), end).trim();
    if (heading) return `\n**${body}**\n`;
    const gap = wasInTable ? '\n' : '';
    return gap + (bullet ? `${indent ? '   ' : ''}${bullet.trim()} ${body}` : `${body}  `);
  });
  return [...lines.filter((line) => line !== undefined), inCode ? fence : ''].join('\n');
}

const isTableRule = (line: string): boolean =>
  line.includes('|') && line.length < 1000 && TABLE_RULE.test(line.replace(/ +/g, ' '));

/** Renderers disagree on where odd code spans end, so only the plainest are kept as code. */
const codeSpan = (code: string): string =>
  /[`\\|]|\]\(|:\/\//.test(code) || !code.trim() ? markdownText(code) : `\`${code.trim()}\``;
