import { refuse } from '../core/refusal';
import type { Agent, AgentSetting } from './agent';
import { claude } from './profiles/claude';
import { codex } from './profiles/codex';
import { custom } from './profiles/custom';
import { gemini } from './profiles/gemini';
import { takt } from './profiles/takt';

const PROFILES = new Map(Object.entries({ claude, codex, gemini, takt }));

export function agentNames(settings: Record<string, AgentSetting>): string[] {
  return [...new Set([...PROFILES.keys(), ...Object.keys(settings)])];
}

/** A setting named like a built-in agent gives that profile its program. */
export function resolveAgent(name: string, settings: Record<string, AgentSetting>): Agent {
  const setting = Object.hasOwn(settings, name) ? settings[name] : undefined;
  const profile = PROFILES.get(name);
  if (profile) return profile(setting?.command ?? [name]);
  return setting
    ? custom(name, setting)
    : refuse({ kind: 'unknown-agent', name, known: agentNames(settings) });
}

/** The paths that these agents' CLIs drop where they work. Any other name, such as a chat client's, has none. */
export function leftBehindBy(names: string[]): string[] {
  return [...new Set(names)].flatMap((name) => PROFILES.get(name)?.([name]).leavesBehind ?? []);
}

export const hasOwnLoop = (name: string): boolean => !!PROFILES.get(name)?.([name]).ownLoop;
