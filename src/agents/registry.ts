import { win32 } from 'node:path';
import { refuse } from '../core/refusal';
import type { Agent, AgentSetting } from './agent';
import { acp } from './profiles/acp';
import { claude } from './profiles/claude';
import { codex } from './profiles/codex';
import { custom } from './profiles/custom';
import { gemini } from './profiles/gemini';
import { opencode } from './profiles/opencode';
import { takt } from './profiles/takt';

type Settings = Record<string, AgentSetting>;

const PROFILES = new Map(Object.entries({ claude, codex, gemini, takt, opencode }));

export function agentNames(settings: Settings): string[] {
  return [
    ...new Set([...PROFILES.keys(), ...Object.keys(settings).filter((name) => settings[name]?.command)]),
  ];
}

const settingOf = (name: string, settings: Settings): AgentSetting =>
  (Object.hasOwn(settings, name) && settings[name]) || {};

/** A setting with the name of a built-in agent changes only that agent's command and billing, unless it names a protocol. */
function findAgent(name: string, settings: Settings): Agent | undefined {
  const { command, protocol, billing, quietSeconds } = settingOf(name, settings);
  if (command && protocol)
    return startsOpencode(name, command) ? { ...opencode(command), name } : acp(name, command);
  if (command && isCustom(name, settings)) return custom(name, command, quietSeconds);
  const profile = PROFILES.get(name);
  return profile && { ...profile(command ?? [name]), billing };
}

export const resolveAgent = (name: string, settings: Settings): Agent =>
  findAgent(name, settings) ?? refuse({ kind: 'unknown-agent', name, known: agentNames(settings) });

/** opencode needs its profile under any name, or it would never ask for permission. */
const startsOpencode = (name: string, [program = '']: string[]): boolean =>
  [name, win32.parse(program).name.toLowerCase()].includes('opencode');

/** Whether the agent only prints text. A command named `opencode` was such an agent before that name was built in, and stays one. */
export function isCustom(name: string, settings: Settings): boolean {
  const { command, protocol } = settingOf(name, settings);
  return !protocol && (!PROFILES.has(name) || (name === 'opencode' && !!command));
}

export const hasOwnLoop = (name: string): boolean => !!findAgent(name, {})?.ownLoop;
/** An agent reviews its own cards by default only if it can enforce read-only access. */
export const reviewsItself = (name: string, settings: Settings): boolean =>
  !!findAgent(name, settings)?.readOnly;

/** Lists the paths that these agents create in their working folder. Other names, such as a chat client's, have none. */
export const leftBehindBy = (names: string[], settings: Settings): string[] =>
  [...new Set(names)].flatMap((name) => findAgent(name, settings)?.leavesBehind ?? []);
