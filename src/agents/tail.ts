/** The end of a text that arrives in pieces, in bounded memory. */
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

/** An answer ends with its conclusion, so a longer one loses its start. */
export const LONGEST_ANSWER = 256 * 1024;

/** The last `junro` block is kept whatever follows it. One that is itself too long is cut, and so reads as garbled. */
export function endOf(text: string, limit: number): string {
  const start = text.length - limit;
  if (start <= 0) return text;
  const block = [...text.matchAll(/[`~]{3}[ \t]*junro\b/gi)].at(-1)?.index ?? start;
  return block < start ? text.slice(block, block + limit / 2) + text.slice(-limit / 2) : text.slice(start);
}
