import { t } from '@vscode/l10n';
import { BUILTIN_WORKFLOWS } from '../../core/workflow/builtin';
import type { Workflow, WorkflowReason } from '../../core/workflow/workflow';

/** One line on why a workflow was suggested, quoting the card. */
export function wordReason({ rule, evidence }: WorkflowReason): string {
  switch (rule) {
    case 'question':
      return t('"{0}" asks a question.', evidence);
    case 'investigate':
      return t('"{0}" asks to find something out.', evidence);
    case 'change':
      return t('"{0}" asks to change or run something.', evidence);
    case 'problem':
      return t('"{0}" reports a problem to fix.', evidence);
    case 'tests':
      return t('"{0}" asks for work on tests.', evidence);
    case 'documents':
      return t('"{0}" asks for work on documents.', evidence);
    case 'label':
      return t('It is labelled "{0}".', evidence);
    case 'phrase':
      return t('This workflow is set to be suggested for "{0}".', evidence);
    default:
      return t('Nothing in "{0}" asks for research, tests or documents.', evidence);
  }
}

/** A built-in purpose is put in the reader's language; one that the user wrote stays as written. */
export function wordPurpose({ name, purpose }: Pick<Workflow, 'name' | 'purpose'>): string {
  const builtin = BUILTIN_WORKFLOWS.find((each) => each.name === name && each.purpose === purpose);
  switch (builtin?.name) {
    case 'research':
      return t('Find something out and report it, changing nothing');
    case 'build':
      return t('Change the code, or run something, toward a settled target');
    case 'test':
      return t('Write or run tests');
    case 'docs':
      return t('Write or update documents');
    default:
      return purpose;
  }
}

/** A built-in workflow's name in the reader's language. Any other name stays as the user wrote it. */
export function wordWorkflow(name: string): string {
  switch (name) {
    case 'research':
      return t('research');
    case 'build':
      return t('build');
    case 'test':
      return t('test');
    case 'docs':
      return t('docs');
    default:
      return name;
  }
}
