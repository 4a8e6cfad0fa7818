import { join } from 'node:path';
import { Uri } from 'vscode';
import * as z from 'zod';

export const SCHEME = 'junro-diff';

/** A file as it is in a commit or a tree. With `id` it shows that card's work, and `before` marks a diff's left side. */
export const Revision = z.object({
  root: z.string(),
  revision: z.string().regex(/^[0-9a-f]+\^?$/),
  path: z.string(),
  id: z.string().optional(),
  before: z.boolean().optional(),
});
export type Revision = z.infer<typeof Revision>;

export const uriOf = (file: Revision): Uri =>
  Uri.file(join(file.root, file.path)).with({ scheme: SCHEME, query: JSON.stringify(Revision.parse(file)) });

export function revisionOf({ scheme, path, query }: Uri): Revision | undefined {
  if (scheme !== SCHEME) return undefined;
  try {
    const file = Revision.parse(JSON.parse(query));
    // The editor also asks about a file's folders, and other extensions about its neighbours.
    return path.endsWith(file.path) ? file : undefined;
  } catch {
    return undefined;
  }
}
