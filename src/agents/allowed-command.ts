import { stepsOf } from './shell';

/** Claude Code allows these commands by default. The other agents are given the same. */
export const HARMLESS = [
  ...['ls', 'pwd', 'cd', 'cat', 'head', 'tail', 'wc', 'grep', 'which'],
  ...['git status', 'git diff', 'git log'],
];

/**
 * Arguments that run nothing and write nothing: no substitution, grouping or redirection to a file. A backslash may not
 * hide a quote or an operator, since shells disagree on that. git's `--output` is a redirection by another name.
 */
const ARGUMENT = new RegExp(
  [
    String.raw`2>&1(?=\s|\||$)`,
    String.raw`[12]?> ?/dev/null(?=\s|\||$)`,
    `'[^']*'`,
    String.raw`"(?:[^"$\x60\\]|\\[^"$\x60]|\$(?="))*"`,
    String.raw`\\[\w.]`,
    String.raw`(?!--output\b)[^'"$\x60\\;&|<>(){}#\r\n]`,
  ].join('|'),
);
const ARGUMENTS_THEN_PIPE = new RegExp(`^(?:${ARGUMENT.source})*(?:\\|(.+))?$`, 's');
const LONGEST_COMMAND = 10_000;

/** Whether every step of a command, and every stage of a pipeline, is an allowed one with at most some further arguments. */
export function isAllowedCommand(command: string, allowed: string[]): boolean {
  if (allowed.some((each) => each.trim() === command.trim())) return true;
  const rules = stepsOf(allowed);
  const steps = command.length > LONGEST_COMMAND ? [] : stepsOf([command]);
  return steps.length > 0 && steps.every((step) => isAllowedStep(step, rules));
}

function isAllowedStep(step: string, rules: string[]): boolean {
  for (const rule of rules) {
    const rest = step.slice(rule.length);
    const match = step.startsWith(rule) && /^(?:[ |]|$)/.test(rest) && ARGUMENTS_THEN_PIPE.exec(rest);
    if (match) return match[1] === undefined || isAllowedStep(match[1].trim(), rules);
  }
  return false;
}
