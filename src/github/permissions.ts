import * as z from 'zod';
import { refusalOf } from '../core/refusal';
import { rest } from './api';
import type { Repository } from './repository';

/**
 * Whether the account is known to have write access. GitHub tells only those who have it themselves. An author's
 * association would not do, since a member or a collaborator may be allowed only to read.
 */
export async function canWrite(repository: Repository, login: string): Promise<boolean> {
  try {
    const path = `collaborators/${login}/permission`;
    const { permission } = await rest(repository, path, z.object({ permission: z.string() }));
    return permission === 'admin' || permission === 'write';
  } catch (error) {
    const kind = refusalOf(error)?.kind;
    if (kind === 'github-not-found' || kind === 'github-forbidden') return false;
    throw error;
  }
}
