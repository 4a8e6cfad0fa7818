import type { AgentEvent } from '../core/run/events';

const QUOTED = `'[^']*'|"(?:\\\\.|[^"\\\\])*"`;

/**
 * The CLIs judge `a && b` one step at a time, so each step needs a rule. A pipeline stays whole: allowing
 * `… | sh` must not allow `sh`.
 */
export function stepsOf(commands: string[]): string[] {
  const step = new RegExp(`(?:${QUOTED}|(?!&&|\\|\\|)[^;\\n])+|&&|\\|\\|`, 'g');
  const steps = commands.flatMap((command) => command.match(step) ?? []).map((text) => text.trim());
  return [...new Set(steps)].filter((text) => !['', '&&', '||'].includes(text));
}

const program = (names: string): RegExp => new RegExp(`(?:^|[;&|(\\n])\\s*(?:${names})(?:\\s|$)`, 'i');
const SEARCHES = program(
  'rg|grep|egrep|ag|find|fd|ls|dir|tree|git (?:grep|ls-files)|Get-ChildItem|Select-String',
);
const READS = program(
  'cat(?!\\s*[<>])|head|tail|nl|sed -n|awk|jq|wc|type|git (?:show|log|diff|blame)|Get-Content',
);

/** Some agents read and search only through the shell, so such commands are reported as reads and searches. */
export function shellEvent(command: string): Extract<AgentEvent, { type: 'tool' }> {
  // A command after a pipe reads the pipe and no project file, so it is ignored.
  const sources = command.replace(new RegExp(QUOTED, 'g'), "''").replace(/(?<!\|)\|(?!\|)[^;&\n]*/g, '');
  const action = READS.test(sources) ? 'read' : SEARCHES.test(sources) ? 'search' : 'command';
  return { type: 'tool', action, target: command };
}

/** Splits a command into words and removes their quotes. */
export function wordsOf(command: string): string[] {
  const piece = new RegExp(`${QUOTED}|\\\\.`, 'gs');
  const unquote = (text: string): string => {
    if (text.startsWith('\\')) return text.slice(1);
    return text.startsWith("'") ? text.slice(1, -1) : text.slice(1, -1).replace(/\\(["\\$`])/g, '$1');
  };
  const words = command.match(new RegExp(`(?:${piece.source}|\\S)+`, 'gs')) ?? [];
  return words.map((word) => word.replace(piece, unquote));
}
