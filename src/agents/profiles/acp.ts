import { Conversation } from '../acp/conversation';
import type { Agent, AgentTask, Invocation } from '../agent';

/** A first start may have to download the agent. */
const START_MS = 120_000;

/** Any agent that speaks the Agent Client Protocol. Nothing obliges it to ask before it writes, so it is not read-only. */
export function acp(name: string, command: string[], startMs = START_MS): Agent {
  return {
    name,
    command,
    readOnly: false,
    ownLoop: false,
    leavesBehind: [],
    prepare: (task) => acpInvocation(command, task, startMs),
  };
}

export async function acpInvocation(
  argv: string[],
  task: AgentTask,
  startMs = START_MS,
): Promise<Invocation> {
  const conversation = new Conversation(await import('../acp/sdk'), task, startMs);
  return {
    argv,
    input: conversation.wire.stdin,
    showsTools: true,
    converse: (hear) => conversation.begin(hear),
    read(line) {
      conversation.wire.receive(line);
      return [];
    },
    windDown: () => conversation.cancel(),
    conclude: ({ ending }) => conversation.conclude(ending).then(() => []),
  };
}
