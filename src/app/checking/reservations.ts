import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../agents/json-lines';
import { findLiveRun } from '../../core/run/lifecycle';
import { readIfPresent } from '../../store/read';
import { Store } from '../../store/store';
import type { Project } from '../project';
import { homeFolder } from '../projects/home';
import { replaceFile } from '../replace-file';

// A run that is with a person or a client has no process to hold its ports, so a file reserves them. No name is used
// twice, so anyone can remove the file of a run that has ended without hitting a newer one.

const Reservation = z.object({ board: z.string(), runId: z.string(), port: z.number() });
type Reservation = z.infer<typeof Reservation> & { file: string };

const folder = (): string => join(homeFolder(), 'ports');

/** Keeps the ports for a run that outlives this process. They are free again once that run has ended. */
export async function reservePorts({ store }: Project, runId: string, port: number): Promise<void> {
  await mkdir(folder(), { recursive: true });
  await replaceFile(join(folder(), randomUUID()), JSON.stringify({ board: store.folder, runId, port }));
}

export const isReserved = async (port: number, ownRunId?: string): Promise<boolean> =>
  (await reservations()).some((each) => each.port === port && each.runId !== ownRunId);

export async function dropEndedReservations(): Promise<void> {
  const all = await reservations();
  for (const boardFolder of new Set(all.map(({ board }) => board))) {
    const board = await new Store(boardFolder, '').read().catch(() => undefined);
    // A board that cannot be read may still have the runs.
    if (!board) continue;
    const ended = all.filter((each) => each.board === boardFolder && !findLiveRun(board, each.runId));
    // In a read-only home the file stays, and its ports are passed over.
    for (const { file } of ended) await rm(file).catch(() => undefined);
  }
}

async function reservations(): Promise<Reservation[]> {
  const found: Reservation[] = [];
  for (const name of await readdir(folder()).catch(() => [])) {
    const file = join(folder(), name);
    const reservation = parseJson(Reservation, (await readIfPresent(file).catch(() => '')) ?? '');
    if (reservation) found.push({ ...reservation, file });
  }
  return found;
}
