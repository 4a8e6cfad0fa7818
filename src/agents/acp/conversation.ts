import { setTimeout as sleep } from 'node:timers/promises';
import type {
  ClientContext,
  McpServer,
  NewSessionResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import { t } from '@vscode/l10n';
import type { AgentEvent } from '../../core/run/events';
import type { Ending } from '../../process/supervise';
import { type AgentTask, GRACE_MS } from '../agent';
import { shortPath } from '../tools';
import { endOfTurn, endInError, fault, TurnEnd } from './endings';
import { isPermitted } from './permission';
import type * as Sdk from './sdk';
import { isEdit, ToolCall } from './tool-call';
import { Updates } from './updates';
import { Wire } from './wire';

/** One prompt to an ACP agent, from `initialize` to the end of its turn. */
export class Conversation {
  readonly wire = new Wire((update) => this.updates.add(update));
  private readonly updates: Updates;
  private listener?: (event: AgentEvent) => void;
  private talk?: Promise<void>;
  private cancelTurn?: () => Promise<void>;
  private startTimer?: NodeJS.Timeout;
  /** Once the conversation is no longer `open`, the end of the turn is no news. */
  private state: 'open' | 'cancelled' | 'finished' = 'open';
  private wasRefused = false;
  private hasExited = false;

  constructor(
    private readonly sdk: typeof Sdk,
    private readonly task: AgentTask,
    private readonly startMs: number,
  ) {
    this.updates = new Updates(task.folder, (event) => this.hear(event));
  }

  begin(listener: (event: AgentEvent) => void): void {
    this.listener = listener;
    const silence = t('The agent did not open an ACP session. Check that its command starts it in ACP mode.');
    this.startTimer = setTimeout(() => this.finish(fault(silence)), this.startMs);
    const { agent } = this.sdk
      .client({ name: 'junro' })
      .onRequest('session/request_permission', ({ params }) => this.decide(params))
      .connect(this.wire.stream);
    this.talk = this.prompt(agent).catch((error: unknown) => {
      // A request that fails only because the process has gone has no code, and the exit says more.
      if (!this.hasExited || error instanceof this.sdk.RequestError) this.finish(endInError(error));
    });
  }

  /** An agent reports its cost as its turn ends, so it is given a moment to do that. */
  async cancel(): Promise<void> {
    if (this.state !== 'open') return;
    this.state = 'cancelled';
    if (!this.cancelTurn) return;
    void this.cancelTurn();
    await Promise.race([this.talk, sleep(GRACE_MS, undefined, { ref: false })]);
  }

  async conclude(ending: Ending): Promise<void> {
    clearTimeout(this.startTimer);
    this.hasExited = true;
    // What the agent printed last is still on its way through the library.
    await sleep(0);
    this.wire.close();
    await this.talk;
    this.updates.endMessage();
    if (ending.kind === 'exited' && ending.code === 0)
      this.finish(
        fault(t('The agent exited before it had finished. Check that its command starts it in ACP mode.')),
      );
  }

  private async prompt(agent: ClientContext): Promise<void> {
    const { sessionId } = await this.openSession(agent);
    clearTimeout(this.startTimer);
    if (this.state !== 'open') return;
    this.cancelTurn = () => agent.notify('session/cancel', { sessionId }).catch(() => undefined);
    // A prompt that began with the card's own `/` would run a slash command.
    const prompt = [{ type: 'text' as const, text: `Carry out this brief.\n\n${this.task.brief}` }];
    const { stopReason, usage } = TurnEnd.parse(await agent.request('session/prompt', { sessionId, prompt }));
    const answer = this.updates.endMessage();
    if (usage) this.hear({ type: 'usage', usage: { tokens: usage.totalTokens } });
    this.finish(endOfTurn(stopReason, answer, this.wasRefused));
  }

  private async openSession(agent: ClientContext): Promise<NewSessionResponse> {
    const { folder, mcp, model } = this.task;
    const wanted = this.sdk.PROTOCOL_VERSION;
    const { protocolVersion } = await agent.request('initialize', {
      protocolVersion: wanted,
      clientCapabilities: {},
    });
    if (protocolVersion !== wanted)
      throw new Error(
        t('The agent speaks version {0} of ACP, and Junro speaks {1}.', protocolVersion, wanted),
      );
    const session = await agent.request('session/new', {
      cwd: folder,
      mcpServers: mcp ? [serverOf(mcp)] : [],
    });
    const { sessionId, configOptions } = session;
    const option = configOptions?.find(({ category }) => category === 'model');
    if (model) {
      if (!option) throw new Error(t('The agent offers no choice of model. Leave out the model {0}.', model));
      await agent.request('session/set_config_option', { sessionId, configId: option.id, value: model });
    }
    this.hear({ type: 'session', id: sessionId, model: model ?? option?.currentValue.toString() });
    return session;
  }

  /** A lasting choice is never made, because the agent would keep it in the person's settings. */
  private async decide({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const call = this.updates.track(ToolCall.parse(toolCall), true);
    const permitted = await isPermitted(call, this.task);
    if (this.state !== 'open') return { outcome: { outcome: 'cancelled' } };
    if (!permitted) this.noteRefusal(call);
    const option = options.find(({ kind }) => kind === (permitted ? 'allow_once' : 'reject_once'));
    return {
      outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
    };
  }

  private noteRefusal(call: ToolCall): void {
    this.wasRefused = true;
    // A run that only reads has nothing that the person could allow.
    if (!this.task.edits) return;
    const [command, path] = [call.command ?? call.name, call.paths[0]];
    if (call.kind === 'execute' && command) this.hear({ type: 'denied', command });
    if (isEdit(call) && path) this.hear({ type: 'denied-edit', path: shortPath(path, this.task.folder) });
  }

  private hear(event: AgentEvent): void {
    this.listener?.(event);
  }

  private finish(event: AgentEvent): void {
    if (this.state === 'open') this.hear(event);
    this.state = 'finished';
    this.wire.hangUp();
  }
}

function serverOf({ command, args, env }: NonNullable<AgentTask['mcp']>): McpServer {
  return { name: 'junro', command, args, env: Object.entries(env).map(([name, value]) => ({ name, value })) };
}
