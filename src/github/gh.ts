import type { Writable } from 'node:stream';
import { refuse } from '../core/refusal';
import { findProgram } from '../process/find-program';
import { capture, type Captured, type Environment } from '../process/spawn';

/** No setting of the person's may make gh ask a question, or change what it prints. */
const ENVIRONMENT: Environment = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  NO_COLOR: '1',
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
};
const TIME_LIMIT_MS = 60_000;

export const hasGh = async (): Promise<boolean> => (await findProgram('gh', '.')) !== undefined;

export const gh = (args: string[], streams: { input?: string; output?: Writable } = {}): Promise<Captured> =>
  capture(['gh', ...args], { env: ENVIRONMENT, ...streams, timeout: TIME_LIMIT_MS }).catch(() =>
    refuse({ kind: 'gh-missing' }),
  );
