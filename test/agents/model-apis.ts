/** What a model can do in one turn, whatever its API. */
export type Move = Action | { status: number; error?: object; headers?: Record<string, string> };
/** `data` is a result or a verdict, given as the CLI's structured output where it has one. */
type Action = { say: string } | { data: object } | ToolCall;
type ToolCall =
  | { read: string }
  | { write: string; content: string }
  | { run: string; escalate?: true }
  | { mcp: string; input: object };

export interface Api {
  path: RegExp;
  /** The server-sent events of one reply. Each reports 100 tokens in and 10 out. */
  frames(action: Action, id: string): object[];
}

export const blockOf = (data: object) => `\`\`\`junro\n${JSON.stringify(data)}\n\`\`\``;

const messagesApi = (path: RegExp, callOf: (call: ToolCall) => [string, object]): Api => ({
  path,
  frames(action, id) {
    const call =
      'say' in action ? undefined : 'data' in action ? ['StructuredOutput', action.data] : callOf(action);
    const usage = { input_tokens: 100, output_tokens: 0 };
    const message = {
      id,
      type: 'message',
      role: 'assistant',
      model: 'claude-sonnet-4-5',
      content: [],
      usage,
    };
    const block = call ? { type: 'tool_use', id, name: call[0], input: {} } : { type: 'text', text: '' };
    const delta =
      'say' in action
        ? { type: 'text_delta', text: action.say }
        : { type: 'input_json_delta', partial_json: JSON.stringify(call?.[1]) };
    return [
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      {
        type: 'message_delta',
        delta: { stop_reason: call ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: 10 },
      },
      { type: 'message_stop' },
    ];
  },
});

const anthropic = messagesApi(/^\/v1\/messages(\?|$)/, claudeCall);
const opencode = messagesApi(/^\/opencode\/v1\/messages/, opencodeCall);

function opencodeCall(call: ToolCall): [string, object] {
  if ('read' in call) return ['read', { filePath: call.read }];
  if ('write' in call) return ['write', { filePath: call.write, content: call.content }];
  return 'run' in call
    ? ['bash', { command: call.run, description: 'A command' }]
    : [`junro_${call.mcp}`, call.input];
}

function claudeCall(call: ToolCall): [string, object] {
  if ('read' in call) return ['Read', { file_path: call.read }];
  if ('write' in call) return ['Write', { file_path: call.write, content: call.content }];
  return 'run' in call ? ['Bash', { command: call.run }] : [`mcp__junro__${call.mcp}`, call.input];
}

const openai: Api = {
  path: /^\/v1\/responses$/,
  frames(move, id) {
    const action = 'data' in move ? { say: JSON.stringify(move.data) } : move;
    const item =
      'say' in action
        ? { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: action.say }] }
        : { type: 'function_call', call_id: id, ...codexCall(action) };
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};

function codexCall(call: ToolCall): object {
  const shell = (input: object) => ({ name: 'exec_command', arguments: JSON.stringify(input) });
  if ('read' in call) return shell({ cmd: `cat ${call.read}` });
  if ('write' in call) return shell({ cmd: `printf %s '${call.content}' > ${call.write}` });
  if ('mcp' in call)
    return { namespace: 'mcp__junro', name: call.mcp, arguments: JSON.stringify(call.input) };
  const escalation = call.escalate && { sandbox_permissions: 'require_escalated', justification: 'Needed.' };
  return shell({ cmd: call.run, ...escalation });
}

const google: Api = {
  path: /:streamGenerateContent/,
  frames(move) {
    const action = 'data' in move ? { say: blockOf(move.data) } : move;
    const part = 'say' in action ? { text: action.say } : { functionCall: geminiCall(action) };
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };
    return [
      { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata },
    ];
  },
};

function geminiCall(call: ToolCall): object {
  if ('read' in call) return { name: 'read_file', args: { file_path: call.read } };
  if ('write' in call) return { name: 'write_file', args: { file_path: call.write, content: call.content } };
  if ('run' in call) return { name: 'run_shell_command', args: { command: call.run } };
  return { name: `mcp_junro_${call.mcp}`, args: call.input };
}

export const APIS = [anthropic, opencode, openai, google];
