import { t } from '@vscode/l10n';
import type { Card } from '../../core/board/card';
import { git, resolve } from '../../git/git';
import { commitsIn, WITH_TRAILER } from '../../git/history';
import { moveLanded } from '../../git/landed';
import { applyChange, newCommit, treeOf } from '../../git/merge';
import { newFailure } from '../checking/checks';
import type { CommandContext } from '../checking/commands';
import { type Base, currentBase } from '../landing/base';

/**
 * The base for a card that was made for a pull request. What other people have pushed to that branch is copied onto
 * `junro/landed` first, so that the card's commit fits the branch. The copies go when the pull request is merged.
 */
export async function baseWithOthersCommits(
  context: CommandContext,
  card: Card,
  stay: boolean,
): Promise<Base> {
  const { root, store } = context.project;
  for (;;) {
    const base = await currentBase(context, stay);
    const pull = card.pull && (await store.read()).pulls?.find(({ branch }) => branch === card.pull);
    if (!pull || pull.state !== 'open' || !pull.others) return base;
    const commit = await copyOnto(root, base.commit, pull.others, pull.cards[0] ?? card.id);
    if (commit === base.commit) return base;
    if (!commit || (await newFailure(context, commit, base.commit))) {
      const text = t(
        'What others pushed to {0} conflicts with the landed work or fails the checks, so this card starts without it.',
        pull.branch,
      );
      context.log({ type: 'output', text });
      return base;
    }
    if (await moveLanded(root, base.landed, commit)) return { ...base, commit, landed: commit };
  }
}

/** Undefined if one conflicts. */
async function copyOnto(
  root: string,
  base: string,
  ids: string[],
  card: string,
): Promise<string | undefined> {
  let tip = base;
  for (const id of ids) {
    if (!(await resolve(root, `${id}^{commit}`))) return undefined;
    const note = `(cherry picked from commit ${id})`;
    if ((await commitsIn(root, [tip, `^${id}`, '--fixed-strings', `--grep=${note}`])).length > 0) continue;
    const { tree, conflicts } = await applyChange(root, `${id}^`, id, tip);
    if (conflicts.length > 0) return undefined;
    if (tree === (await treeOf(root, tip))) continue;
    const about = await git(root, ['log', '-1', '--format=%an%x00%ae%x00%aI%x00%s', id]);
    const [name = '', email = '', date = '', subject = ''] = about.split('\0');
    const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date };
    tip = await newCommit(root, tree, [tip], `${subject}\n\n${note}\n\n${WITH_TRAILER}: ${card}`, author);
  }
  return tip;
}
