import { withLock } from '../../process/lock';
import { lockFolder } from '../checking/commands';
import type { Project } from '../project';

const NEVER = new AbortController().signal;

/**
 * A train lands other runs' commits. This is held from the last look at those runs until `junro/landed` has moved, and
 * whoever ends such a run takes it first. So a run is never called interrupted and then landed all the same.
 */
export const withLandingLock = <T>(project: Project, work: () => Promise<T>): Promise<T> =>
  withLock(lockFolder(project, 'land'), NEVER, work);
