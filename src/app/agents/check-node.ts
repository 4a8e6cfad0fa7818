import { t } from '@vscode/l10n';
import { refuse } from '../../core/refusal';
import { nodeOnPath, OLDEST_NODE } from '../../process/node-program';
import { isOlder } from '../../process/version';
import type { Verdict } from './finding';

export function requireNode(version = process.versions.node): void {
  if (isOlder(version, OLDEST_NODE)) refuse({ kind: 'node-too-old', version, needed: OLDEST_NODE });
}

/** An old Node on PATH stops nothing, because this process's own runtime is then used. */
export async function checkNode(): Promise<Verdict> {
  const { version, program } = (await nodeOnPath()) ?? {
    version: process.versions.node,
    program: process.execPath,
  };
  if (!isOlder(version, OLDEST_NODE)) return `${version} · ${program}`;
  return {
    note: t(
      'The Node.js on PATH is {0}, and Junro needs {1} or later, so it uses {2}.',
      version,
      OLDEST_NODE,
      process.execPath,
    ),
  };
}
