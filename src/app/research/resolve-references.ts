import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Card } from '../../core/board/card';
import { readingsOf, type Reference } from '../../core/run/report';
import type { Run } from '../../core/run/run';
import { filesEndingIn, renamesSince } from '../../git/search';
import type { Project } from '../project';
import { askedPathOf, pathIn } from './questions';
import { findMovedFile } from './threads';

export interface ResolvedReference {
  reference: Reference;
  /** The project's files that it could mean, from the root. */
  files: string[];
}

interface Source {
  card: Card;
  run: Run;
  text: string;
}

/** Finds the files that each reference means: by its exact path, else after a rename, else by the end of a path. */
export async function resolveReferences(
  project: Project,
  source: Source,
  references: Reference[],
): Promise<ResolvedReference[]> {
  // These two ask git, so they are made at most once, and only if some reference needs them.
  let renames: Promise<Map<string, string>> | undefined;
  let similar: Promise<string[]> | undefined;
  const endings = [...new Set(references.flatMap(({ path }) => path.split(/[/\\ ]|%20/).slice(-1)))];
  const renamed = async (matches: (oldPath: string) => boolean): Promise<string[]> =>
    [...(await (renames ??= renamedFiles(project, source)))].flatMap(([from, to]) =>
      matches(from) ? to : [],
    );
  const lookups: ((path: string) => Promise<string[]>)[] = [
    async (path) => ((await isFile(project, path)) ? [path] : []),
    (path) => renamed((oldPath) => oldPath === path),
    async (path) => {
      const endsInPath = (file: string): boolean => file.endsWith(`/${path}`);
      const files = (await (similar ??= filesEndingIn(project.root, project.git, endings))).filter(
        endsInPath,
      );
      return files.length > 0 ? files : renamed(endsInPath);
    },
  ];

  const resolve = async (found: Reference): Promise<ResolvedReference> => {
    const readings = readingsOf(source.text, found);
    const paths = await Promise.all(readings.map(({ path }) => projectPath(project, path)));
    for (const lookup of lookups) {
      for (const [index, reference] of readings.entries()) {
        const path = paths[index];
        const files = path ? await lookup(path) : [];
        if (files.length > 0) return { reference, files };
      }
    }
    return { reference: found, files: [] };
  };
  return Promise.all(references.map(resolve));
}

/** Agents also write backslashes, `%20` for a space, or the whole path within their worktree. */
const projectPath = (project: Project, written: string): Promise<string | undefined> =>
  pathIn(
    project,
    written
      .replaceAll('\\', '/')
      .replaceAll('%20', ' ')
      .replace(/^.*\.worktrees\/[^/]+\//, ''),
  );

async function isFile({ root }: Project, path: string): Promise<boolean> {
  return !!(await stat(join(root, path)).catch(() => undefined))?.isFile();
}

/** The renames since the run. Git does not see a move to an untracked path, so the asked file is also looked for. */
async function renamedFiles(project: Project, { card, run }: Source): Promise<Map<string, string>> {
  const renames = project.git ? await renamesSince(project.root, run.startedAt) : new Map<string, string>();
  const { origin } = card;
  if (origin.kind !== 'selection') return renames;
  const asked = askedPathOf(card) ?? origin.path;
  if (renames.has(asked) || (await isFile(project, asked))) return renames;
  const now = (await isFile(project, origin.path)) ? origin.path : await findMovedFile(project, origin);
  return now ? renames.set(asked, now) : renames;
}
