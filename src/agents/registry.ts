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

/** A setting with the name of a built-in agent replaces only that agent's command. */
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
/** An agent reviews its own cards by default only if it can enforce read-only access. */
export const reviewsItself = (name: string): boolean => !!profileOf(name)?.readOnly;

/** Lists the paths that these agents create in their working folder. Other names, such as a chat client's, have none. */
export const leftBehindBy = (names: string[]): string[] =>
  [...new Set(names)].flatMap((name) => profileOf(name)?.leavesBehind ?? []);
