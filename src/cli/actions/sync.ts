import type { Project } from '../../app/project';
import { wordSynced } from '../../app/sync/outcome';
import { sync as syncProject } from '../../app/sync/sync';
import { nameOf } from '../../app/wording/board';
import { idsOf } from '../../core/board/edits';
import { type Reply, watching } from '../output';

export async function sync(project: Project): Promise<Reply> {
  const synced = await syncProject(project, watching());
  const { pulls, merged, dropped, added, withdrawn, ignored, behind, apart, failure } = synced;
  return {
    json: {
      pulls: pulls.map(({ branch, base, url = null, state }) => ({ branch, base, url, state })),
      merged: idsOf(merged),
      dropped: idsOf(dropped),
      added: idsOf(added),
      withdrawn: idsOf(withdrawn),
      ignored,
      behind: behind ?? null,
      apart: apart ?? null,
      failure: failure ?? null,
    },
    text: () => [...wordSynced(synced), ...added.map((card) => `  ${nameOf(card)}`)],
    failed: !!(failure ?? apart),
  };
}
