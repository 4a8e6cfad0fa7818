#!/usr/bin/env node
import { t } from '@vscode/l10n';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { requireNode } from '../app/agents/check-node';
import { speakAsEnvironmentSays } from '../app/wording/language';
import { wordError } from '../app/wording/refusal';
import { tell } from './output';
import { wordHelp } from './usage';
import { addAgentVerbs } from './verbs/agents';
import { addCardVerbs } from './verbs/cards';
import { addEditVerbs } from './verbs/edit';
import { addLookVerbs } from './verbs/look';
import { addPlanVerbs } from './verbs/plans';
import { addProjectVerbs } from './verbs/projects';
import { addReviewVerbs } from './verbs/review';
import { addRunVerbs } from './verbs/runs';

const EXIT = { refused: 1, usage: 2 };

function program(): Command {
  const junro = new Command('junro')
    .description(t('Turn a plan into cards, and run the ready ones in parallel coding agents.'))
    .version(version, '-V, --version', t('show the version'))
    .helpOption('-h, --help', t('show help'))
    .option('--json', t('print one JSON value and nothing else'))
    .option('-C, --directory <folder>', t('work on the project in this folder'))
    .exitOverride();
  wordHelp(junro);
  for (const addVerbs of [
    addPlanVerbs,
    addLookVerbs,
    addEditVerbs,
    addRunVerbs,
    addCardVerbs,
    addReviewVerbs,
    addProjectVerbs,
    addAgentVerbs,
  ])
    addVerbs(junro);
  return junro.helpCommand('help [verb]', t('show help'));
}

// A reader such as `head` may stop listening.
process.stdout.on('error', () => undefined);

speakAsEnvironmentSays()
  .then(() => requireNode())
  .then(() => program().parseAsync(process.argv, { from: 'node' }))
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    else {
      tell(wordError(error));
      process.exitCode = EXIT.refused;
    }
  });
