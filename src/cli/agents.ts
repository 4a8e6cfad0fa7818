import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { projectOf } from './verb';

export function addAgentVerbs(program: Command): void {
  program.commandsGroup(t('Work with agents:'));
  program
    .command('mcp')
    .description(t('serve the board to a chat over MCP, on stdio'))
    .option('--agent <name>', t('the agent for research that the chat asks for'))
    .action(async function (options: { agent?: string }) {
      const { serve } = await import('../mcp/serve');
      await serve(await projectOf(this), options);
    });
}
