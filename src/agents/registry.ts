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

const profileOf = (name: string): Agent | undefined => PROFILES.get(name)?.([name]);

export const isBuiltIn = (name: string): boolean => PROFILES.has(name);
export const hasOwnLoop = (name: string): boolean => !!profileOf(name)?.ownLoop;
/** Only an agent that can be held read-only reviews its own cards unasked. */
export const reviewsItself = (name: string): boolean => !!profileOf(name)?.readOnly;

/** The paths that these agents' CLIs drop where they work. Any other name, such as a chat client's, has none. */
export const leftBehindBy = (names: string[]): string[] =>
  [...new Set(names)].flatMap((name) => profileOf(name)?.leavesBehind ?? []);
