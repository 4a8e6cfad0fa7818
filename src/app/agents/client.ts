import { isDeepStrictEqual } from 'node:util';
import { freeName, keepReader, type News, newsFor, upToDate } from '../../core/attention/news';
import type { Reader } from '../../core/board/board';
import { liveRuns } from '../../core/run/lifecycle';
import { hasRunner } from '../../core/run/run';
import { identify, liveness } from '../../process/identity';
import type { Project } from '../project';
import { endRunForHolder } from '../runs/recover';

/** A program outside Junro that works with the board, such as a chat. */
export interface Client {
  name: string;
  reader: Reader;
}

/**
 * Gives this process a name that no living client has, and goes on from where the last client of that name
 * stopped. A name that is new to the board starts from `firstLook`, or else from now.
 */
export async function admitClient(project: Project, wanted: string, firstLook?: Reader): Promise<Client> {
  const holder = await identify(process.pid);
  const holders = Object.values((await project.store.read()).readers).flatMap((each) => each.holder ?? []);
  const states = await Promise.all(holders.map(liveness));
  const gone = holders.filter((_, index) => states[index] !== 'alive');
  return project.store.update((board) => {
    const readers = new Map(Object.entries(board.readers));
    const name = freeName(wanted, (each) => {
      const theirs = readers.get(each)?.holder;
      return !!theirs && !gone.some((other) => isDeepStrictEqual(other, theirs));
    });
    const reader = { ...(readers.get(name) ?? firstLook ?? upToDate(board, Date.now())), holder };
    keepReader(board, name, reader);
    return { name, reader };
  });
}

/** Returns the client's news, which then counts as read. */
export async function takeNews(project: Project, client: Client): Promise<News> {
  const { news, reader } = await project.store.update((board) => {
    const reader = { ...client.reader, ...upToDate(board, Date.now()) };
    keepReader(board, client.name, reader);
    return { news: newsFor(board, client.name, client.reader), reader };
  });
  client.reader = reader;
  return news;
}

/** Ends the claims that this process still holds. Had it been killed, the next look at the board would. */
export async function giveUpClaims(project: Project): Promise<void> {
  const me = await identify(process.pid);
  for (const { run } of liveRuns(await project.store.read())) {
    if (!hasRunner(run) && run.holder && isDeepStrictEqual(run.holder, me))
      await endRunForHolder(project, run, { outcome: 'interrupted', cause: { kind: 'client-gone' } });
  }
}
