const WORKFLOW_ICONS = new Map([
  ['research', 'search'],
  ['build', 'tools'],
  ['test', 'beaker'],
  ['docs', 'book'],
]);

/** The sidebar and the panel mark a workflow with the same codicon. */
export const workflowIcon = (name: string): string => WORKFLOW_ICONS.get(name) ?? 'symbol-event';
