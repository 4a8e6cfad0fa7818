import { type Agent, GRACE_MS, type Invocation } from '../agent';
import { LONGEST_ANSWER, Tail } from '../tail';

/** This is longer than a model or a test suite usually stays silent, since ending a working agent costs more than waiting. */
const QUIET_SECONDS = 300;

/** A custom agent is any program that takes a brief on stdin and prints its answer. */
export function custom(name: string, command: string[], quietSeconds = QUIET_SECONDS): Agent {
  return {
    name,
    command,
    readOnly: false,
    ownLoop: false,
    leavesBehind: [],
    prepare: (task) =>
      Promise.resolve({ argv: command, input: task.brief, showsTools: false, ...plainText(quietSeconds) }),
  };
}

function plainText(quietSeconds: number): Pick<Invocation, 'read' | 'quietMs' | 'conclude'> {
  const printed = new Tail(LONGEST_ANSWER);
  let block: Block = 'none';
  return {
    read(line) {
      printed.add(`${line}\n`);
      block = after(block, line);
      return [{ type: 'say', text: line }];
    },
    quietMs: (unfinished) =>
      Math.min(quietSeconds * 1000, after(block, unfinished) === 'closed' ? GRACE_MS : Infinity),
    conclude: () => Promise.resolve([{ type: 'answer', text: printed.text }]),
  };
}

/** A `junro` block ends the answer only if nothing follows it, because an agent may echo the example in its brief. */
type Block = 'none' | 'open' | 'closed';

function after(block: Block, line: string): Block {
  const text = line.trim();
  if (block === 'open') return /^`{3,}$/.test(text) ? 'closed' : 'open';
  if (/^`{3,}\s*junro$/i.test(text)) return 'open';
  return text ? 'none' : block;
}
