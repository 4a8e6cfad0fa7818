import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { firstMention } from '../attention/mention';
import type { Project } from '../project';
import { readText } from '../read-text';
import { type Config, loadConfig } from './config';

export type ConfigProposal = Pick<Config, 'setup'> & { checks: Record<string, string> };

const Manifest = z.object({ scripts: z.record(z.string(), z.string()).default({}) }).catch({ scripts: {} });
const INSTALLS = [
  ['pnpm-lock.yaml', 'pnpm', 'pnpm install --frozen-lockfile'],
  ['yarn.lock', 'yarn', 'yarn install --frozen-lockfile'],
  ['bun.lock', 'bun', 'bun install --frozen-lockfile'],
  ['bun.lockb', 'bun', 'bun install --frozen-lockfile'],
  ['package-lock.json', 'npm', 'npm ci'],
] as const;

/** Proposes checks and set-up for the nearest package at or above the open folder. Nothing is run or written. */
export async function proposeConfig({ root, folder = '.' }: Project): Promise<ConfigProposal | undefined> {
  for (let at = folder; ; at = posix.dirname(at)) {
    const proposal = await proposeFor(root, at);
    if (proposal || at === '.') return proposal;
  }
}

async function proposeFor(root: string, folder: string): Promise<ConfigProposal | undefined> {
  const files = new Set(await readdir(join(root, folder)));
  const read = async (name: string): Promise<string> => (await readText(join(root, folder, name))) ?? '';
  const within = (command: string): string =>
    folder === '.'
      ? command
      : `cd ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)} && ${command}`;
  const checks: Record<string, string> = {};
  const installs: string[] = [];
  const setups: string[] = [];
  if (files.has('package.json')) {
    const text = await read('package.json');
    const { scripts } = Manifest.parse(parse(text));
    const own = INSTALLS.find(([lock]) => files.has(lock));
    // A workspace has one lock file for all its packages, and is installed from its root.
    const atRoot = await readdir(root);
    const shared = own ? undefined : INSTALLS.find(([lock]) => atRoot.includes(lock));
    const [, manager = 'npm', install = 'npm install'] = own ?? shared ?? [];
    const names = ['lint', 'typecheck', 'test'].filter(
      (name) => scripts[name] && !/no test specified/.test(scripts[name]),
    );
    if (names.length === 0 && scripts.build) names.push('build');
    for (const name of names) checks[name] = `${manager} run ${name}`.replace('npm run test', 'npm test');
    if (shared) installs.push(install);
    else if (/dependencies"/i.test(text)) setups.push(install);
  }
  if (files.has('Cargo.toml')) checks.cargo = 'cargo test';
  if (files.has('go.mod')) Object.assign(checks, { vet: 'go vet ./...', go: 'go test ./...' });
  if (files.has('pyproject.toml')) {
    const text = await read('pyproject.toml');
    const tool = files.has('uv.lock') ? 'uv' : files.has('poetry.lock') ? 'poetry' : undefined;
    const prefix = tool ? `${tool} run ` : '';
    if (tool) setups.push(tool === 'uv' ? 'uv sync' : 'poetry install');
    if (text.includes('[tool.ruff')) checks.ruff = `${prefix}ruff check`;
    if (text.includes('pytest') || files.has('tests')) checks.pytest = `${prefix}pytest`;
  }
  if (Object.keys(checks).length === 0) return undefined;
  return {
    checks: Object.fromEntries(Object.entries(checks).map(([name, command]) => [name, within(command)])),
    setup:
      [...installs, ...(setups.length > 0 ? [within(setups.join(' && '))] : [])].join(' && ') || undefined,
  };
}

/** Returns the proposal only the first time that a project with no checks is about to run a card. */
export async function proposeConfigOnce(project: Project): Promise<ConfigProposal | undefined> {
  const config = await loadConfig(project.root);
  if (Object.keys(config.checks).length > 0 || config.acceptUnchecked) return undefined;
  const proposal = await proposeConfig(project);
  if (!proposal || !(await firstMention(project, 'checks', 'proposed'))) return undefined;
  return { ...proposal, setup: config.setup ?? proposal.setup };
}
