import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BINARY_SIZE = 6000;

export interface Write {
  name: string;
  /** Unlike those of any other write, so they can be looked for anywhere. */
  bytes: Buffer;
  /** The card whose work it is. A person's write and an ignored file are no card's. */
  card?: string;
  /** The person asked for it to be undone. */
  undone?: boolean;
  /** The person went on without it, by Accept or by git. */
  rejected?: boolean;
  /** The person's own git command removed the last way to it. */
  thrownAway?: boolean;
}

/** What has been written, and what the person has asked for. It knows nothing of how Junro works. */
export class Model {
  private readonly planned: Write[] = [];

  constructor(private readonly stage: string) {
    mkdirSync(join(stage, 'writes'));
  }

  /** Makes the bytes for a write, and returns the name by which `put` in shared.sh knows them. */
  plan(binary: boolean, card?: string): string {
    const name = `w${this.planned.length + 1}`;
    const noise = createHash('shake256', { outputLength: BINARY_SIZE }).update(name).digest();
    const bytes = binary
      ? Buffer.concat([Buffer.from(`${name}\0`), noise])
      : Buffer.from(`This is ${name}.\n`);
    writeFileSync(join(this.stage, 'writes', name), bytes);
    this.planned.push({ name, bytes, card });
    return name;
  }

  /** The writes that did take place. */
  get writes(): Write[] {
    const file = join(this.stage, 'written');
    const names = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    return this.planned.filter(({ name }) => names.includes(name));
  }

  workOf(card: string): Write[] {
    return this.writes.filter((write) => write.card === card);
  }

  mark(fate: 'undone' | 'rejected' | 'thrownAway', writes: Write[]): void {
    for (const write of writes) write[fate] = true;
  }
}

export const notIn = (contents: Buffer[], writes: Write[]): Write[] =>
  writes.filter(({ bytes }) => !contents.some((content) => content.includes(bytes)));
