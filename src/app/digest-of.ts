import { createHash } from 'node:crypto';

/** Short enough to store, and changes whenever the value does. */
export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 12);
