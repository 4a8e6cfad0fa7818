import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { giveUpClaims } from '../app/agents/client';
import type { Project } from '../app/project';
import { speakAsEnvironmentSays } from '../app/wording/language';
import { wordError } from '../app/wording/refusal';
import { addCards, proposeChange, requestResearch } from './asking';
import { claimCard, submitCard } from './claiming';
import { Connection, type ServerOptions } from './connection';
import { getCard, listCards, readChanges } from './looking';
import type { Tool } from './tool';

const TOOLS = [
  listCards,
  getCard,
  claimCard,
  submitCard,
  addCards,
  proposeChange,
  requestResearch,
  readChanges,
];

const INSTRUCTIONS = `Junro is this project's board of cards. A card is one session's work, and is ready once its prerequisites are done.
To take whatever is ready: claim_card, do the work in the folder that it returns, then submit_card.
To plan: add_cards, as small as they can be. Pausing, archiving, deleting and the checks are the person's alone.`;

/** Many clients give up on a call after 60 s, whatever progress it reports. */
const PATIENCE_MS = 45_000;
const PROGRESS_MS = 2000;

/** Serves one client on stdio. The process ends once stdin has closed and the calls in hand are answered. */
export async function serve(project: Project, options: ServerOptions): Promise<void> {
  await speakAsEnvironmentSays();
  // It may have been started in a card's worktree, which goes when the card lands.
  process.chdir(project.root);
  const server = new McpServer(
    { name: 'junro', version },
    { instructions: process.env.JUNRO_RUN ? undefined : INSTRUCTIONS },
  );
  const connection = new Connection(project, options, () => server.server.getClientVersion()?.name);
  const waits = new Set<AbortController>();
  for (const tool of TOOLS.filter(({ inRuns }) => inRuns || !connection.run)) {
    const annotations = { readOnlyHint: !!tool.readOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(
      tool.name,
      { description: tool.description, inputSchema: tool.input, annotations },
      (input, request) => {
        const wait = new AbortController();
        waits.add(wait);
        return reply(tool, input, connection, request, wait).finally(() => waits.delete(wait));
      },
    );
  }
  process.stdin.once('end', () => waits.forEach((wait) => wait.abort()));
  process.once('beforeExit', () => {
    if (connection.claims.size > 0)
      connection
        .project()
        .then(giveUpClaims)
        .catch(() => undefined);
  });
  await server.connect(new StdioServerTransport());
}

async function reply(
  tool: Tool,
  input: Record<string, unknown>,
  connection: Connection,
  { signal, sendNotification, _meta }: RequestHandlerExtra<ServerRequest, ServerNotification>,
  wait: AbortController,
): Promise<CallToolResult> {
  const progressToken = _meta?.progressToken;
  let waited = 0;
  const ticker = setInterval(() => {
    waited += PROGRESS_MS;
    if (waited >= PATIENCE_MS || process.stdin.readableEnded) wait.abort();
    if (progressToken === undefined) return;
    const params = { progressToken, progress: waited / 1000 };
    sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
  }, PROGRESS_MS);
  signal.addEventListener('abort', () => wait.abort());
  const { text, isError } = await connection
    .project()
    .then((project) => tool.answer(input, { project, connection, cancelled: signal, patience: wait.signal }))
    .then(
      (answer) => ({ text: JSON.stringify(answer), isError: false }),
      (error: unknown) => ({ text: wordError(error), isError: true }),
    );
  clearInterval(ticker);
  // What was done stands even if the board cannot be read for news.
  const notice = await connection.notice().catch(() => undefined);
  return { isError, content: (notice ? [text, notice] : [text]).map((text) => ({ type: 'text', text })) };
}
