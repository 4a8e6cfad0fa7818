import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { t } from '@vscode/l10n';
import type { Release } from '../../process/lock';
import { homeFolder } from '../projects/home';
import { dropEndedReservations, isReserved } from './reservations';

// Ten ports belong to the process that listens on the port after them. That holds across projects and users, and the
// system ends it however the process dies.

export const PORTS_EACH = 10;
/** The ranges end below 32768, where the systems begin to hand out ports to outgoing connections. */
const RANGES = { first: 21_000, step: 20, count: 500 };

export interface Ports {
  /** The first of the ten. */
  port: number;
  release: Release;
}

/** Takes ten ports on which nothing listens. A card asks for those it had, since its files may name them. */
export async function takePorts(preferred?: number, runId?: string): Promise<Ports> {
  // Each person starts elsewhere, because they cannot see each other's reservations.
  const start = createHash('sha256').update(homeFolder()).digest().readUInt16BE();
  const { first, step, count } = RANGES;
  const all = Array.from({ length: count }, (_, index) => first + ((start + index) % count) * step);
  await dropEndedReservations();
  for (const port of preferred ? [preferred, ...all] : all) {
    const guard = await listen(port + PORTS_EACH, '127.0.0.1');
    if (!guard) continue;
    if (!(await isReserved(port, runId)) && (await areFree(port)))
      return { port, release: () => close(guard) };
    await close(guard);
  }
  throw new Error(t('No ten ports are free between {0} and {1}.', first, first + count * step));
}

/** Another program may be listening there, or a server that a killed run has left. */
async function areFree(first: number): Promise<boolean> {
  for (let port = first; port < first + PORTS_EACH; port++)
    for (const host of ['127.0.0.1', '::1']) {
      const server = await listen(port, host);
      if (!server) return false;
      await close(server);
    }
  return true;
}

/** Undefined if the port is in use or, as on Windows, excluded. Any other error means that there is no such network. */
function listen(port: number, host: string): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  return once(server.listen(port, host), 'listening').then(
    () => server,
    ({ code }: NodeJS.ErrnoException) => (code === 'EADDRINUSE' || code === 'EACCES' ? undefined : server),
  );
}

const close = (server: Server): Promise<void> => new Promise((resolve) => server.close(() => resolve()));
