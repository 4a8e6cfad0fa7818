import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { firstMention } from '../attention/mention';
import type { Project } from '../project';
import { readText } from '../read-text';
import { type Config, loadConfig } from './config';

export type ConfigProposal = Pick<Config, 'checks' | 'setup'>;

const Manifest = z.object({ scripts: z.record(z.string(), z.string()).default({}) }).catch({ scripts: {} });
const INSTALLS = [
  ['pnpm-lock.yaml', 'pnpm', 'pnpm install --frozen-lockfile'],
  ['yarn.lock', 'yarn', 'yarn install --frozen-lockfile'],
  ['bun.lock', 'bun', 'bun install --frozen-lockfile'],
  ['bun.lockb', 'bun', 'bun install --frozen-lockfile'],
  ['package-lock.json', 'npm', 'npm ci'],
] as const;

/** Checks and set-up, from the project's own files. Nothing is run or written. */
export async function proposeConfig(root: string): Promise<ConfigProposal | undefined> {
  const files = new Set(await readdir(root));
  const read = async (name: string): Promise<string> => (await readText(join(root, name))) ?? '';
  const checks: Record<string, string> = {};
  const setups: string[] = [];
  if (files.has('package.json')) {
    const text = await read('package.json');
    const { scripts } = Manifest.parse(parse(text));
    const [, manager = 'npm', install = 'npm install'] = INSTALLS.find(([lock]) => files.has(lock)) ?? [];
    const names = ['lint', 'typecheck', 'test'].filter(
      (name) => scripts[name] && !/no test specified/.test(scripts[name]),
    );
    if (names.length === 0 && scripts.build) names.push('build');
    for (const name of names) checks[name] = `${manager} run ${name}`.replace('npm run test', 'npm test');
    if (/dependencies"/i.test(text)) setups.push(install);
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
  return Object.keys(checks).length > 0 ? { checks, setup: setups.join(' && ') || undefined } : undefined;
}

/** The proposal, the first time that a project with no checks is about to run something. */
export async function proposeConfigOnce(project: Project): Promise<ConfigProposal | undefined> {
  const config = await loadConfig(project.root);
  if (Object.keys(config.checks).length > 0 || config.acceptUnchecked) return undefined;
  const proposal = await proposeConfig(project.root);
  if (!proposal || !(await firstMention(project, 'checks', 'proposed'))) return undefined;
  return { ...proposal, setup: config.setup ?? proposal.setup };
}
