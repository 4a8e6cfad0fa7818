import { t } from '@vscode/l10n';
import type { RunRefusal } from '../../core/run/refusal';
import type { WorkflowRefusal } from '../../core/workflow/refusal';
import { wordEngineRefusal } from './engine';
import { wordGitRefusal } from './git-refusal';

/** Refusals about agents, workflows and runs. */
export function wordRunRefusal(refusal: RunRefusal | WorkflowRefusal): string {
  switch (refusal.kind) {
    case 'no-question':
      return t(
        '{0} has no open question. To tell its agent something, request changes (junro retry {0} --note TEXT).',
        refusal.id,
      );
    case 'empty-reply':
      return t('The answer is empty, so {0} still waits. Say what the agent should do.', refusal.id);
    case 'nothing-to-allow':
      return refusal.custom
        ? t(
            'Junro refuses no command to the custom agent {0}, so there is nothing to allow. Provide what it lacks, then retry {1}.',
            refusal.agent,
            refusal.id,
          )
        : t(
            'No command was refused in the last run of {0}, so there is nothing to allow. Provide what it lacks, then retry.',
            refusal.id,
          );
    case 'no-reviewer':
      return t('The reviewer that .junro/config.json names cannot run. {0}', refusal.detail);
    case 'cannot-start':
      return t('{0} cannot start. {1}', refusal.id, refusal.detail);
    case 'not-running':
      return t('{0} is not running.', refusal.id);
    case 'unknown-workflow':
      return t('There is no workflow "{0}". Choose one of: {1}.', refusal.name, refusal.known.join(', '));
    case 'invalid-workflow':
    case 'invalid-config':
      return t('{0} is not valid: {1}. Mend the file and try again.', refusal.file, refusal.detail);
    case 'unknown-agent':
      return t(
        'There is no agent "{0}". Choose one of: {1}, or add it to .junro/config.json.',
        refusal.name,
        refusal.known.join(', '),
      );
    case 'unknown-engine':
    case 'engine-missing':
    case 'engine-needs-git':
    case 'engine-version':
    case 'engine-refused':
    case 'engine-lost':
      return wordEngineRefusal(refusal);
    case 'agent-missing':
      return refusal.install
        ? t(
            'The agent {0} is not installed. Install it with "{1}", or choose another agent.',
            refusal.name,
            refusal.install,
          )
        : t(
            'The program of the agent {0} was not found. Check its command in .junro/config.json.',
            refusal.name,
          );
    case 'agent-signed-out':
      return t(
        'The agent {0} is not signed in. Run "{1}" in a terminal, then try again.',
        refusal.name,
        refusal.signIn,
      );
    case 'no-subscription':
      return t(
        'The agent {0} is set to run on a subscription, but would not use one. Sign in with "{1}" and take any API key or provider out of its own settings, or change agents.{0}.billing in .junro/config.json.',
        refusal.name,
        refusal.signIn,
      );
    case 'no-api-key':
      return t(
        'The agent {0} is set to use an API key, but would use your subscription. Give it a key, or change agents.{0}.billing in .junro/config.json.',
        refusal.name,
      );
    case 'agent-too-old':
      return t(
        'Junro needs {0} {1} or later, and this is {2}. Update it with "{3}".',
        refusal.name,
        refusal.needed,
        refusal.version,
        refusal.install,
      );
    case 'node-too-old':
      return t(
        'Junro needs Node.js {0} or later, and this is {1}. Update Node.js.',
        refusal.needed,
        refusal.version,
      );
    case 'narrow-environment':
      return t(
        'Codex keeps your environment variables from Junro, so agents and checks started from here would lack your proxy, keys and tools. Run "Junro: Connect Claude Code, Codex or Cursor…" in the editor, or list the variables in mcp_servers.junro.env_vars in config.toml. Then restart Codex.',
      );
    case 'codex-sandbox-off':
      return t(
        'On Windows, Codex cannot change files until its sandbox is on. Run "codex" and set the sandbox up, or put sandbox = "unelevated" under [windows] in {0}.',
        refusal.file,
      );
    case 'stale-run':
      return t(
        'The run {0} is over, so nothing more can be done under it. Look at the card as it is now.',
        refusal.id,
      );
    case 'not-your-run':
      return t('The run {0} belongs to someone else. Claim a ready card of your own.', refusal.id);
    case 'already-finished':
      return t('{0} is already finished. Add a new card for what is still to do.', refusal.id);
    case 'plain-claim':
      return t(
        '{0} was only claimed, so it has no worktree to check. Mark it done (junro done {0}), or take it over (junro take-over {0}) to work in one.',
        refusal.id,
      );
    case 'not-taken-over':
      return t(
        '{0} is not with you, so there is nothing to hand back. Take it over first (junro take-over {0}).',
        refusal.id,
      );
    case 'not-opened':
      return t('{0} could not be opened. {1}', refusal.id, refusal.detail);
    case 'not-connected':
      return t(
        '{0} did not accept the server. Mend what it reports and try again: {1}',
        refusal.name,
        refusal.detail,
      );
    case 'answer-needed':
      return t(
        '{0} is research, which has an answer but nothing to land. Give the answer (junro submit {0} --answer TEXT), or mark the card done.',
        refusal.id,
      );
    case 'nothing-to-review':
      return t('{0} has no work waiting for review.', refusal.id);
    case 'replan-too-late':
      return t(
        'These cards have started or finished meanwhile, so no change to them is proposed: {0}',
        refusal.ids.join(', '),
      );
    case 'unusable-replan':
      return t(
        "The agent's answer could not be used, so no change is proposed. Try again, or edit the cards yourself.",
      );
    case 'no-report':
      return t('{0} has no report yet.', refusal.id);
    case 'no-such-lines':
      return t('There is no {0} in this project. Check the path and the line numbers.', refusal.place);
    default:
      return wordGitRefusal(refusal);
  }
}
