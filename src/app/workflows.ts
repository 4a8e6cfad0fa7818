import { readdir, readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import * as z from 'zod';
import { refuse } from '../core/refusal';
import { BUILTIN_WORKFLOWS } from '../core/workflow/builtin';
import type { Workflow } from '../core/workflow/workflow';

const Text = z.string().trim().min(1);
const WorkflowFile = z
  .strictObject({
    purpose: Text,
    edits: z.boolean(),
    attempts: z.int().min(1).max(50),
    instructions: Text,
    suggestWhen: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(Text)),
    agent: Text,
    model: Text,
    takt: Text,
  })
  .partial();

export const workflowFolder = (root: string): string => join(root, '.junro', 'workflows');

/** The YAML files of a folder, in order of name. A folder that is not there has none. */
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

/** The built-in workflows, as the project's files amend them, and then the project's own. */
export async function loadWorkflows(root: string): Promise<Workflow[]> {
  const workflows = new Map(BUILTIN_WORKFLOWS.map((workflow) => [workflow.name, workflow]));
  for (const file of await yamlFilesIn(workflowFolder(root))) {
    const { name } = parse(file);
    const fields = await readWorkflowFile(file);
    workflows.set(name, { ...(workflows.get(name) ?? blankWorkflow(name, fields.edits)), ...fields });
  }
  return [...workflows.values()];
}

function blankWorkflow(name: string, edits: boolean = true): Workflow {
  const model = BUILTIN_WORKFLOWS.find((builtin) => builtin.edits === edits) as Workflow;
  return { ...model, name, purpose: '', source: 'project' };
}

async function readWorkflowFile(file: string): Promise<z.infer<typeof WorkflowFile>> {
  const { parseDocument } = await import('yaml');
  const document = parseDocument(await readFile(file, 'utf8'));
  const [error] = document.errors;
  if (error) refuse({ kind: 'invalid-workflow', file, detail: error.message });
  const fields = WorkflowFile.safeParse(document.toJS() ?? {});
  return fields.data ?? refuse({ kind: 'invalid-workflow', file, detail: z.prettifyError(fields.error) });
}
