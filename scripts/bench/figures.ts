import { availableParallelism, cpus, loadavg, release, totalmem, type } from 'node:os';

/** One row of the benchmark's table. A row with no target is there for comparison. */
export interface Figure {
  measure: string;
  result: string;
  target?: string;
  met?: boolean;
}

export const shown = (value: number, unit = ''): string =>
  `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 0 })} ${unit}`.trim();

export function atMost(measure: string, value: number, limit: number | undefined, unit: string): Figure {
  const figure = { measure, result: shown(value, unit) };
  return limit === undefined ? figure : { ...figure, target: `≤ ${shown(limit, unit)}`, met: value <= limit };
}

export function atLeast(measure: string, value: number, limit: number | undefined, unit: string): Figure {
  const figure = { measure, result: shown(value, unit) };
  return limit === undefined ? figure : { ...figure, target: `≥ ${shown(limit, unit)}`, met: value >= limit };
}

export const withDetail = (figure: Figure, detail: string): Figure => ({
  ...figure,
  result: `${figure.result} (${detail})`,
});

export function markdownTable(figures: Figure[]): string {
  const head = ['Measure', 'Result', 'Target', 'Met'];
  const rows = figures.map(({ measure, result, target = '', met }) => {
    return [measure, result, target, met === undefined ? '' : met ? 'yes' : 'NO'];
  });
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

export function machine(): string {
  const memory = shown(totalmem() / 2 ** 30, 'GB');
  const hardware = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}`;
  return `${hardware}; ${type()} ${release()}; Node ${process.version}`;
}

export const load = (): string => shown(loadavg()[0] ?? 0);
