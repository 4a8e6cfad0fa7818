import { readdir, readFile } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { refuse } from '../../core/refusal';
import { BUILTIN_WORKFLOWS } from '../../core/workflow/builtin';
import { findWorkflow } from '../../core/workflow/find';
import type { Workflow } from '../../core/workflow/workflow';

const Text = z.string().trim().min(1);
const WorkflowFile = z
  .strictObject({
    purpose: Text,
    edits: z.boolean(),
    attempts: z.preprocess((value) => Number(String(value).normalize('NFKC')), z.int().min(1).max(50)),
    instructions: Text,
    suggestWhen: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(Text)),
    agent: Text,
    model: Text,
    takt: Text,
  })
  .partial();

export const workflowFolder = (root: string): string => join(root, '.junro', 'workflows');

/** Lists a folder's YAML files by name. A missing folder counts as empty. */
export async function yamlFilesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return [];
    throw error;
  });
  return names
    .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** Names are lower-cased, so that `Build.yaml` means `build` on every file system. */
export const workflowNameOf = (file: string): string => parse(file).name.normalize('NFKC').toLowerCase();

/** Returns the built-in workflows with the project's overrides, followed by the project's own workflows. */
export async function loadWorkflows(root: string): Promise<Workflow[]> {
  const workflows = new Map(BUILTIN_WORKFLOWS.map((workflow) => [workflow.name, workflow]));
  const fileOfName = new Map<string, string>();
  for (const file of await yamlFilesIn(workflowFolder(root))) {
    const name = workflowNameOf(file);
    const twin = fileOfName.get(name);
    if (twin) invalid(file, t('{0} has the same name. Remove or rename one of them.', twin));
    fileOfName.set(name, file);

    const fields = await readWorkflowFile(file);
    if (name === 'research' && fields.edits) {
      invalid(file, t('edits: research never edits. Give the file another name.'));
    }
    const workflow = { ...(workflows.get(name) ?? blankWorkflow(name, fields.edits ?? true)), ...fields };
    // A read-only workflow gets one attempt, because it has no checks whose failure would start another.
    if (!workflow.edits) workflow.attempts = 1;
    // TAKT starts in a card's worktree, where an uncommitted file is found only by its full path.
    if (workflow.takt && /\.ya?ml$/i.test(workflow.takt)) workflow.takt = resolve(root, workflow.takt);
    workflows.set(name, workflow);
  }
  return [...workflows.values()];
}

function blankWorkflow(name: string, edits: boolean): Workflow {
  return {
    ...findWorkflow(BUILTIN_WORKFLOWS, edits ? 'build' : 'research'),
    name,
    purpose: '',
    source: 'project',
  };
}

async function readWorkflowFile(file: string): Promise<z.infer<typeof WorkflowFile>> {
  const yaml = await import('yaml');
  let data: unknown;
  try {
    // A key with no value is treated as absent.
    const dropEmpty = (_: unknown, value: unknown): unknown => value ?? undefined;
    data = yaml.parse(await readFile(file, 'utf8'), dropEmpty, { logLevel: 'error' });
  } catch (error) {
    invalid(file, (error as Error).message.replace(/:\n[^]*/, ''));
  }
  const fields = WorkflowFile.safeParse(data ?? {});
  return fields.data ?? invalid(file, fields.error.issues.map(wordIssue).join(' '));
}

function wordIssue(issue: z.core.$ZodIssue): string {
  const keys = Object.keys(WorkflowFile.shape).join(', ');
  if (issue.code === 'unrecognized_keys')
    return t('Unknown key: {0}. The keys are {1}.', issue.keys.join(', '), keys);
  if (issue.path.length === 0) return t('Write one "key: value" a line. The keys are {0}.', keys);
  return `${issue.path.join('.')}: ${issue.message}.`;
}

function invalid(file: string, detail: string): never {
  refuse({ kind: 'invalid-workflow', file, detail: detail.replace(/[.。]$/, '') });
}
