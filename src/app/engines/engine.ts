import { t } from '@vscode/l10n';
import { version } from '../../../package.json';
import type { EngineRefusal } from '../../core/run/refusal';
import type { CommandContext } from '../checking/commands';
import type { Config } from '../config/config';
import { inert } from '../wording/terminal';

export interface EngineContext extends CommandContext {
  /** Hears that `junro work` has answered, so that the wait in the engine's queue is over. */
  onPlaced?: () => Promise<void> | void;
}

/** An engine is sent the configuration of only those agents that it is to start. */
export const agentEntries = ({ agents }: Config, names: string[]): Config['agents'] =>
  Object.fromEntries(Object.entries(agents).filter(([name]) => names.includes(name)));

/**
 * - `unreachable`: the command ended, or could not be started, before `junro work` answered.
 * - `version`: the far side has another Junro. `detail` is its version.
 * - `lost`: the command ended in the middle of the job.
 * - `silent`: nothing came for too long.
 * - `garbled`: what came is not what `junro work` sends, or does not bear checking.
 * - `refused`: nothing was paid, and every card would fare the same, as with an agent that is signed out there.
 * - `failed`: the far side met an error of its own, such as a full disk.
 */
export type EngineProblem = 'unreachable' | 'version' | 'lost' | 'silent' | 'garbled' | 'refused' | 'failed';

/** A job that gave no result. `detail` may be the far side's text, so it is no more trusted than an agent's. */
export class EngineFailure extends Error {
  constructor(
    readonly problem: EngineProblem,
    readonly detail = '',
  ) {
    super(`${problem}: ${detail}`);
  }
}

export function refusalFor(name: string, { problem, detail: said }: EngineFailure): EngineRefusal {
  const detail = inert(said);
  if (problem === 'version') return { kind: 'engine-version', name, there: detail, here: version };
  if (problem === 'refused') return { kind: 'engine-refused', name, detail };
  const what = {
    unreachable: t('Its command ended before "junro work" answered.'),
    lost: t('The connection was cut.'),
    silent: t('It fell silent.'),
    garbled: t('What it sent cannot be used.'),
    failed: t('It met an error.'),
  }[problem];
  return { kind: 'engine-lost', name, detail: `${what}\n${detail}`.trim() };
}
