import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { AGENTS, mockUser, program } from './machine';
import { mockModel, type Script } from './mock-model';

/** A repository, driven through the built CLI, whose agents are the real ones talking to `script`. */
export async function projectWith(script: Script, { config = {}, reviewer = undefined, ...options } = {}) {
  const model = await mockModel(script, reviewer);
  onTestFinished(model.close);
  const agents = Object.fromEntries(AGENTS.map((name) => [name, { command: [program(name)] }]));
  Object.assign(agents, { opencode: { command: [program('opencode'), 'acp'], protocol: 'acp' } });
  const repo = makeRepo({ files: { 'notes.md': 'NOTES-TEXT' }, ...options, config: { ...config, agents } });
  Object.assign(repo.env, mockUser(repo.stage, model.url), {
    GIT_CONFIG_GLOBAL: join(repo.stage, '.gitconfig'),
  });
  return Object.assign(repo, { requests: model.requests, reviews: model.reviews });
}
