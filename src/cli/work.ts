import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { Project } from '../app/project';
import { DEFAULTS } from '../core/run/autopilot';
import type { Reply } from './output';
import { count, personOnly, positive, replying } from './verb';

type Action<Args extends unknown[]> = (project: Project, ...args: Args) => Promise<Reply>;

/** These verbs' code is loaded only when one is used, which keeps `ready` and `done` quick. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<Action<Args>>,
): ReturnType<typeof replying<Args>> {
  return replying<Args>(async (project, ...args) => (await load())(project, ...args));
}

export function addPlanVerbs(program: Command): void {
  program.commandsGroup(t('Plans:'));
  program
    .command('split <file>')
    .description(t('split a plan into cards; - reads it from stdin'))
    .option('--dry-run', t('show the cards without saving them'))
    .option('--keep-steps', t('merge no small steps'))
    .option('--new', t('save as a new plan even if it looks like a revision of an earlier one'))
    .option('--revise', t('save as a revision even if it rewrites most of the earlier cards'))
    .option('--refine', t('have an agent read the repository and make the cards'))
    .option('--agent <name>', t('with --refine: the agent to ask (default {0})', DEFAULTS.agent))
    .option('--model <name>', t("the agent's model"))
    .action(lazily(async () => (await import('./plan')).split));
  program
    .command('suggest <text>')
    .description(t('suggest a workflow for a task'))
    .action(lazily(async () => (await import('./plan')).suggest));
  program
    .command('import <path>')
    .description(t("import Task Master's tasks.json, a Backlog.md folder or a Junro export"))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('./transfer')).importFrom));
  program
    .command('export')
    .description(t('print the board as Markdown, or with --json as data that import reads back'))
    .action(lazily(async () => (await import('./transfer')).exportBoard));
}

export function addRunVerbs(program: Command): void {
  const forPerson = (usage: string, description: string): Command =>
    program.command(usage).description(description).hook('preAction', personOnly);
  const withChoices = (command: Command): Command =>
    command
      .option('--agent <name>', t('claude (the default), codex, gemini, takt or a custom agent'))
      .option('--model <name>', t("the agent's model"))
      .option('--parallel <n>', t('how many cards run at once (default {0})', DEFAULTS.parallel), count)
      .option('--apply', t('bring each card into your branch as it lands'));

  program.commandsGroup(t('Run agents:'));
  withChoices(forPerson('run [id...]', t('run the ready batch, or the given cards, and wait')))
    .option('--auto', t('go on until nothing is ready or running'))
    .option(
      '--max-runs <n>',
      t('with --auto: start at most this many runs (default {0})', DEFAULTS.maxRuns),
      count,
    )
    .option(
      '--max-usd <amount>',
      t('with --auto: spend at most this, where the agent reports cost'),
      positive,
    )
    .option(
      '--max-review <n>',
      t('with --auto: stop when this many cards await review (default {0})', DEFAULTS.maxReview),
      count,
    )
    .option('--detach', t('return at once; the runs go on'))
    .action(lazily(async () => (await import('./run')).run));
  forPerson('ask <question...>', t('research a question without changing anything, and print the report'))
    .option('--about <what>', t('a card id, or lines of a file such as src/cart.ts:10-24'))
    .option('--agent <name>', t('claude (the default), codex, gemini, takt or a custom agent'))
    .option('--model <name>', t("the agent's model"))
    .option('--detach', t('return at once; the runs go on'))
    .action(lazily(async () => (await import('./research')).ask));
  forPerson('stop [id...]', t('stop runs and keep their work; with no id, all of them and autopilot')).action(
    lazily(async () => (await import('./run')).stop),
  );
  program
    .command('digest')
    .description(t('what has landed, what needs you and what it cost, since autopilot was last started'))
    .action(lazily(async () => (await import('./run')).digest));
  forPerson('checks', t("show the project's checks, or propose some from its files"))
    .option('--write', t('save the proposal to .junro/config.json'))
    .action(lazily(async () => (await import('./review')).checks));

  program.commandsGroup(t('Review and apply:'));
  const readers = {
    brief: t('what the agent is told about a card'),
    log: t("what happened in a card's last run"),
  };
  for (const name of ['brief', 'log'] as const) {
    program
      .command(`${name} <id>`)
      .description(readers[name])
      .action(lazily(async () => (await import('./review'))[name]));
  }
  program
    .command('report <id>')
    .description(t("the agent's last answer for a card, with its file:line references checked"))
    .action(lazily(async () => (await import('./research')).report));
  program
    .command('diff [id]')
    .description(t("a card's changes; with no id, all that has landed and is not applied"))
    .action(lazily(async () => (await import('./review')).diff));
  forPerson('accept <id>', t('land work that awaits review'))
    .option('--proposal', t("make the agent's proposed change to the cards instead"))
    .action(lazily(async () => (await import('./review')).accept));
  withChoices(forPerson('retry <id>', t('run a card again, on the work that it has so far')))
    .option('--note <text>', t('what to change'))
    .option('--research', t('run the same text once as research'))
    .option('--allow', t('first allow, in this project, the commands that the agent was refused'))
    .action(lazily(async () => (await import('./review')).retry));
  forPerson('discard <id>', t("throw away a card's unlanded work, and pause it")).action(
    lazily(async () => (await import('./review')).discard),
  );
  forPerson('revert <id>', t('undo a landed card by a revert commit, and pause it')).action(
    lazily(async () => (await import('./review')).revert),
  );
  forPerson('apply', t('bring landed work into your branch')).action(
    lazily(async () => (await import('./review')).apply),
  );
}

export function addProjectVerbs(program: Command): void {
  program.commandsGroup(t('Several projects:'));
  program
    .command('next')
    .description(t('every known project, with its top ready card and what waits for you'))
    .action(lazily(async () => (await import('./projects')).next));
  const inbox = program
    .command('inbox')
    .description(t('thoughts that belong to no project yet'))
    .hook('preAction', personOnly);
  inbox
    .command('list', { isDefault: true })
    .description(t('what is in the Inbox'))
    .action(lazily(async () => (await import('./projects')).list));
  inbox
    .command('add <title...>')
    .description(t('catch a thought'))
    .option('--body <text>', t('the goal'))
    .action(lazily(async () => (await import('./projects')).add));
  inbox
    .command('move <id>')
    .description(t('make it a card of this project'))
    .option('--to <folder>', t('another project'))
    .action(lazily(async () => (await import('./projects')).move));
  inbox
    .command('delete <id...>')
    .description(t('delete cards'))
    .action(lazily(async () => (await import('./projects')).remove));
}
