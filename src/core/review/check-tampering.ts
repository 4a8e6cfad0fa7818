import * as z from 'zod';

export interface Change {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  /** The number of added lines minus the number of removed lines. */
  growth: number;
}

const INTERPRETER = /^(node|tsx|ts-node|bun|deno|sh|bash|zsh|pwsh|python3?|ruby|perl|php)$/;
const TOOL_CONFIG =
  /(^|\/)((vitest|jest|eslint|playwright)\.config\.\w+|\.eslintrc.*|\.mocharc.*|tsconfig\.json|pytest\.ini|conftest\.py|tox\.ini)$/;
const TEST_FILE =
  /(^|\/)(tests?|__tests__|spec)\/|[._](test|spec)\.\w+$|(^|\/)test(_\w+\.py|\.[cm]?[jt]sx?)$/;
const Manifest = z.object({ scripts: z.record(z.string(), z.string()).catch({}) }).catch({ scripts: {} });

export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

/** Adding or adapting tests is ordinary work, but deleting or shortening them needs a review. */
export const removedTests = (changes: readonly Change[]): string[] =>
  changes.flatMap(({ path, status, growth }) =>
    isTestFile(path) && (status === 'deleted' || growth < 0) ? path : [],
  );

/** Finds the changed files that define the checks. `manifests` holds a parsed package.json before and after. */
export function tamperedFiles(
  changes: readonly Change[],
  checks: readonly string[],
  { path: manifest = 'package.json', ...manifests }: { path?: string; before: unknown; after: unknown },
): string[] {
  const before = Manifest.parse(manifests.before).scripts;
  const after = Manifest.parse(manifests.after).scripts;
  // A package's scripts are run by the checks that name its folder.
  const folder = manifest.replace(/\/?package\.json$/, '');
  const scripts = scriptsReached(
    checks.filter((check) => check.includes(folder)),
    before,
  );
  const commands = [...checks, ...scripts.flatMap((name) => before[name] ?? [])];
  const programs = new Set(commands.flatMap(programsIn));
  if (programs.has('make')) programs.add('Makefile');
  return changes
    .filter(({ path, status }) => {
      if (path.startsWith('.junro/') || programs.has(path))
        return status !== 'added' || !TEST_FILE.test(path);
      if (path === manifest)
        return status !== 'added' && scripts.some((name) => before[name] !== after[name]);
      return TOOL_CONFIG.test(path) && status !== 'added';
    })
    .map(({ path }) => path);
}

/** Finds the package scripts that the checks run, directly or indirectly, with their pre and post scripts. */
function scriptsReached(checks: readonly string[], scripts: Record<string, string>): string[] {
  const called = (command = ''): string[] =>
    [...command.matchAll(/\b(?:npm|pnpm|yarn|bun)\s+(?:(?:run|run-script|-\S+)\s+)*([\w:.-]+)/g)].flatMap(
      ([, name = '']) => [name, `pre${name}`, `post${name}`],
    );
  const reached = new Set(checks.flatMap((check) => called(check)));
  for (const name of reached) called(scripts[name]).forEach((next) => reached.add(next));
  return [...reached];
}

/** Lists the programs that a command line runs, including any script that it passes to an interpreter. */
function programsIn(command: string): string[] {
  return command.split(/[;&|]+/).flatMap((part) => {
    const words = part.split(/[\s"']+/).filter((word) => word && !/^\w+=/.test(word));
    const [program = '', ...args] = words.map((word) => word.replace(/^\.[/\\]/, ''));
    const interprets =
      INTERPRETER.test(program.replace(/^.*[/\\]/, '')) &&
      !args.some((arg) => /^(--check|--test|-[cemp])$/.test(arg));
    return [program, ...(interprets ? args.filter((arg) => !arg.startsWith('-')).slice(0, 1) : [])];
  });
}
