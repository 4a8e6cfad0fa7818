import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { DEFAULTS } from '../../core/run/autopilot';
import { count, withLimitChoices } from '../flags';
import { lazily, personOnly } from '../verb';

const clashNumbers = (value: string): number[] | 'all' =>
  value === 'all' ? value : value.split(',').map(count);

export function addPlanVerbs(program: Command): void {
  program.commandsGroup(t('Plans:'));
  const split = program
    .command('split <file>')
    .description(t('split a plan into cards; - reads it from stdin'))
    .option('--dry-run', t('show the cards without saving them'))
    .option('--keep-steps', t('merge no small steps'))
    .addOption(
      new Option('--level <n>', t('make the cards from this level of the outline; 1 is the coarsest'))
        .argParser(count)
        .conflicts('refine'),
    )
    .option(
      '--take-plan <clashes>',
      t("let the plan's version win these clashes: numbers, such as 1,3, or all"),
      clashNumbers,
    )
    .option('--new', t('save as a new plan even if it looks like a revision of an earlier one'))
    .option('--revise', t('save as a revision even if it rewrites most of the earlier cards'))
    .option('--refine', t('have an agent read the repository and make the cards'))
    .option('--agent <name>', t('with --refine: the agent to ask (default {0})', DEFAULTS.agent))
    .option('--model <name>', t("the agent's model"));
  withLimitChoices(split, '--refine').action(lazily(async () => (await import('../actions/plan')).split));
  program
    .command('suggest <text>')
    .description(t('suggest a workflow for a task'))
    .action(lazily(async () => (await import('../actions/plan')).suggest));
  program
    .command('import [source]')
    .description(
      t(
        "import a GitHub issue's or label's URL, Task Master's tasks.json, a Backlog.md folder or a Junro export",
      ),
    )
    .option('--label <name>', t("import this repository's open issues that have the label"))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/transfer')).importFrom));
  program
    .command('export')
    .description(t('print the board as Markdown, or with --json as data that import reads back'))
    .action(lazily(async () => (await import('../actions/transfer')).exportBoard));
}
