import { join } from 'node:path';
import { makeRepo } from './repo';

/** A repository whose `claude` is fake-claude.cjs, playing `turns`. The other built-in agents are not installed. */
export function repoWithClaude(turns, options = {}) {
  const repo = makeRepo(options);
  const config = JSON.parse(repo.read('.junro/config.json'));
  config.agents.claude = { command: [process.execPath, join(__dirname, 'fake-claude.cjs'), repo.stage] };
  for (const name of ['codex', 'gemini', 'opencode', 'takt'])
    config.agents[name] = { command: [join(repo.stage, name)] };
  repo.write('.junro/config.json', JSON.stringify(config));
  repo.write(join(repo.stage, 'turns.json'), JSON.stringify(turns));
  const starts = () =>
    repo
      .read(join(repo.stage, 'starts.jsonl'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return Object.assign(repo, { starts });
}
