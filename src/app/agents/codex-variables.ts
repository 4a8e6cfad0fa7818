import { readFile, realpath, stat } from 'node:fs/promises';
import * as z from 'zod';
import { ask } from '../../agents/ask';
import { parseJson } from '../../agents/json-lines';
import { codexConfig } from '../../agents/profiles/codex-setup';
import type { Refusal } from '../../core/refusal';
import { replaceFile } from '../replace-file';

// Codex gives an MCP server a few variables, and those that its entry names in `env_vars`. A run that the server
// starts inherits no more than that.

/** Set in the entry that Junro writes, so that the server can tell it from an entry that names no variables. */
export const FORWARDED = 'JUNRO_FORWARDED';

/** What Codex passes on by itself on Linux and macOS, and what the launcher and its shell add. */
const ALWAYS_THERE = new Set([
  ...['HOME', 'LOGNAME', 'PATH', 'SHELL', 'USER', 'LANG', 'LC_ALL', 'TERM', 'TMPDIR', 'TZ'],
  ...['__CF_USER_TEXT_ENCODING', 'ELECTRON_RUN_AS_NODE', 'PWD', 'OLDPWD', 'SHLVL', '_'],
]);
/** Codex also passes on the places of certificates. */
const CERTIFICATES = /CERT|CAINFO|CAFILE|CA_BUNDLE/i;
const isAlwaysThere = (name: string): boolean => ALWAYS_THERE.has(name) || CERTIFICATES.test(name);

/** These are often set only in some terminals, or after Codex has been connected. */
const LIKELY = [
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]),
  ...['SSH_AUTH_SOCK', 'JAVA_HOME', 'VIRTUAL_ENV', 'CODEX_HOME'],
  ...['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN', 'CODEX_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY'],
];

/** Why the server of this client must start no run, if it must not. */
export function narrowEnvironment(client: string | undefined, env = process.env): Refusal | undefined {
  const isNarrow = client === 'codex-mcp-client' && Object.keys(env).every(isAlwaysThere);
  return isNarrow ? { kind: 'narrow-environment' } : undefined;
}

const Entry = z.object({ transport: z.object({ env_vars: z.array(z.unknown()) }) });

/** The names that Junro's entry has now, which `codex mcp add` would drop. */
export async function forwardedNames(command: string[], cwd: string): Promise<string[]> {
  const entry = await ask([...command, 'mcp', 'get', 'junro', '--json'], cwd);
  return (
    parseJson(Entry, entry?.stdout ?? '')?.transport.env_vars.filter((name) => typeof name === 'string') ?? []
  );
}

/** Writes only names into a new entry, since Codex has no command for it. It reads their values whenever it starts. */
export async function forwardVariables(earlier: string[]): Promise<void> {
  const present = Object.keys(process.env).filter(
    (name) => !ALWAYS_THERE.has(name) && !/^(?:VSCODE|ELECTRON)_/.test(name),
  );
  const names = JSON.stringify([...new Set([...earlier, ...present, ...LIKELY])].sort());
  const file = await realpath(codexConfig());
  const text = await readFile(file, 'utf8');
  const changed = text.replace(
    /^\[mcp_servers\.junro\](\r?\n)/m,
    (header, end: string) => `${header}env_vars = ${names}${end}`,
  );
  await replaceFile(file, changed, (await stat(file)).mode);
}
