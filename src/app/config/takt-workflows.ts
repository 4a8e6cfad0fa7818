import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { findWorkflow } from '../../core/workflow/find';
import type { Workflow } from '../../core/workflow/workflow';
import { loadWorkflows, workflowFolder, workflowNameOf, yamlFilesIn } from './workflows';

const Step = z.object({
  edit: z.boolean().optional(),
  call: z.unknown().optional(),
  get parallel(): z.ZodCatch<z.ZodArray<typeof Step>> {
    return z.array(Step).catch([]);
  },
});
const TaktFile = z.object({
  description: z.string().catch(''),
  callable: z.boolean().optional(),
  subworkflow: z.object({ callable: z.boolean().optional() }).optional(),
  steps: z.array(Step),
});

/** Lists the workflows that TAKT would find here. A project's file overrides the user's, which overrides a built-in one. */
export async function listTaktWorkflows(root: string, taktProgram: string | undefined): Promise<Workflow[]> {
  const home = process.env.TAKT_CONFIG_DIR || join(homedir(), '.takt');
  const folders: (readonly [Workflow['source'], string])[] = [
    ['takt-project', resolve(root, '.takt', 'workflows')],
    ['takt-user', resolve(home, 'workflows')],
    ...(await builtinFolders(taktProgram, home)).map((folder) => ['takt-builtin', folder] as const),
  ];
  const found = new Map<string, Workflow | undefined>();
  for (const [source, folder] of folders) {
    for (const file of await yamlFilesIn(folder).catch(() => [])) {
      const { name } = parse(file);
      if (!found.has(name)) found.set(name, await readTaktWorkflow(file, source));
    }
  }
  return [...found.values()].filter((workflow) => workflow !== undefined);
}

/** Makes TAKT run `takt` for one of Junro's workflows. The file's other keys and its comments stay. */
export async function mapTaktWorkflow(root: string, workflowName: string, takt: string): Promise<void> {
  findWorkflow(await loadWorkflows(root), workflowName);
  const folder = workflowFolder(root);
  const existing = (await yamlFilesIn(folder)).find((file) => workflowNameOf(file) === workflowName);
  const { parseDocument } = await import('yaml');
  const document = parseDocument(existing ? await readFile(existing, 'utf8') : '');
  // The file is shared with the team, so a path inside the project is written from its root.
  const inProject = takt.startsWith(resolve(root) + sep);
  document.set('takt', inProject ? relative(root, takt).replaceAll(sep, '/') : takt);
  await mkdir(folder, { recursive: true });
  await writeFile(existing ?? join(folder, `${workflowName}.yaml`), document.toString());
}

/** TAKT's program is a link into its package, or else a shim beside (global) or inside (local) `node_modules`. */
async function builtinFolders(program: string | undefined, home: string): Promise<string[]> {
  if (!program) return [];
  const bin = dirname(await realpath(program).catch(() => program));
  const config = z
    .object({ language: z.enum(['en', 'ja']) })
    .safeParse(await readYaml(join(home, 'config.yaml')));
  return ['..', '../../..', 'node_modules/takt', '../takt'].map((packageFolder) =>
    resolve(bin, packageFolder, 'builtins', config.data?.language ?? 'en', 'workflows'),
  );
}

async function readTaktWorkflow(file: string, source: Workflow['source']): Promise<Workflow | undefined> {
  const { data } = TaktFile.safeParse(await readYaml(file));
  if (!data || data.callable || data.subworkflow?.callable) return undefined;
  const { name } = parse(file);
  return {
    name: `takt:${name}`,
    purpose: data.description.trim().split('\n')[0] ?? '',
    edits: data.steps.some(mayEdit),
    attempts: 1,
    instructions: '',
    suggestWhen: [],
    agent: 'takt',
    // A file that is not committed is found from a card's worktree only by its full path.
    takt: source === 'takt-builtin' ? name : file,
    source,
  };
}

/** A step that calls another workflow counts as editing, because wrongly treating it as read-only would discard its work. */
function mayEdit(step: z.infer<typeof Step>): boolean {
  return step.edit === true || step.call !== undefined || step.parallel.some(mayEdit);
}

/** An unreadable file is skipped, because validating these files is TAKT's job. */
async function readYaml(file: string): Promise<unknown> {
  try {
    const text = await readFile(file, 'utf8');
    return (await import('yaml')).parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}
