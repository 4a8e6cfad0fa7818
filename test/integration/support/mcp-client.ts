import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { DIST } from './repo';

/** The SDK's own client, connected to the built `junro mcp`. */
export async function connect(repo, { name = 'chat', args = [], cwd = repo.root, env = {} } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(DIST, 'cli.js'), 'mcp', ...args],
    cwd,
    env: { ...repo.env, ...env },
  });
  const client = new Client({ name, version: '1' });
  await client.connect(transport);
  repo.onFinished(() => client.close());
  const reply = async (tool, input = {}, options = undefined) => {
    const { content, isError } = await client.callTool({ name: tool, arguments: input }, undefined, options);
    return { isError, text: content[0].text, notices: content.slice(1).map(({ text }) => text) };
  };
  return {
    pid: transport.pid,
    close: () => client.close(),
    tools: async () => (await client.listTools()).tools.map((tool) => tool.name),
    /** The answer of a call that must succeed. */
    async call(tool, input = {}, options = undefined) {
      const { isError, text } = await reply(tool, input, options);
      if (isError) throw new Error(`${tool} was refused: ${text}`);
      return JSON.parse(text);
    },
    /** The words of a call that must be refused. */
    async refusal(tool, input = {}) {
      const { isError, text } = await reply(tool, input);
      if (!isError) throw new Error(`${tool} was not refused: ${text}`);
      return text;
    },
    notices: async () => (await reply('list_cards')).notices,
  };
}
