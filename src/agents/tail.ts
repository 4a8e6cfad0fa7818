/** Keeps only the end of a streamed text, so that memory stays bounded. */
export class Tail {
  private kept = '';

  constructor(private readonly limit: number) {}

  add(piece: string): void {
    this.kept += piece;
    if (this.kept.length > 2 * this.limit) this.kept = endOf(this.kept, this.limit);
  }

  get text(): string {
    return endOf(this.kept, this.limit).trim();
  }
}

/** A longer answer is cut at the start, because its conclusion is at the end. */
export const LONGEST_ANSWER = 256 * 1024;

/** Keeps the last `junro` block however much text follows it. A block over the limit is cut, and then fails to parse. */
export function endOf(text: string, limit: number): string {
  const start = text.length - limit;
  if (start <= 0) return text;
  const block = [...text.matchAll(/[`~]{3}[ \t]*junro\b/gi)].at(-1)?.index ?? start;
  return block < start ? text.slice(block, block + limit / 2) + text.slice(-limit / 2) : text.slice(start);
}
