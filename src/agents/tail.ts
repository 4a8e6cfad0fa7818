/** The end of a text that arrives in pieces, in bounded memory. */
export class Tail {
  private kept = '';

  constructor(private readonly limit: number) {}

  add(piece: string): void {
    this.kept += piece;
    if (this.kept.length > 2 * this.limit) this.kept = this.kept.slice(-this.limit);
  }

  get text(): string {
    return this.kept.slice(-this.limit).trim();
  }
}

/** An answer ends with its conclusion, so a longer one loses its start. */
export const LONGEST_ANSWER = 256 * 1024;
