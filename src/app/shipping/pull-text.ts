import type { Pull } from '../../core/board/pull';
import { type Body, newBody, updatedBody } from '../../core/shipping/body';
import { templateAmong } from '../../core/shipping/template';
import { git, gitList } from '../../git/git';
import type { PullRequest } from '../../github/pulls';
import { closingLines } from '../import/github/closes';
import { partsOf, runsOn, titleOf } from './description';
import { sharedTextOf } from './local-paths';
import type { Shipment } from './shipment';

export interface Text extends Body {
  title: string;
  /** The title is Junro's, not a person's. */
  ownsTitle: boolean;
}

/** The title and description that the pull request is to have. `current` is what it has now. */
export async function textFor(
  root: string,
  { board, cards, destination, ground }: Shipment,
  pull: Pull,
  current?: PullRequest,
): Promise<Text> {
  const { remotes, bases, pulls } = destination;
  const standing = cards.filter((card) => runsOn(pull, card).length > 0);
  const merged = pulls.flatMap((each) => (each.state === 'merged' ? each.cards : []));
  const closes =
    typeof remotes.github === 'string'
      ? []
      : closingLines(
          board,
          standing.map(({ id }) => id),
          remotes.github.base,
          merged,
        );
  const shared = sharedTextOf(root);
  const parts = partsOf({ board, pull, cards, closes, shared });
  const title = shared(titleOf(board, standing.length > 0 ? standing : cards));
  if (!current) {
    const template = await templateIn(root, bases.tips.get(bases.defaultBranch ?? '') ?? ground.base.tip);
    return { ...newBody(parts, template), title, ownsTitle: true };
  }
  const ownsTitle = current.title === pull.title || current.title === title;
  return {
    ...updatedBody(current.body, parts, pull.written ?? []),
    title: ownsTitle ? title : current.title,
    ownsTitle,
  };
}

/** GitHub reads it from the default branch. */
async function templateIn(root: string, commit: string): Promise<string | undefined> {
  const top = await gitList(root, ['ls-tree', '--name-only', '-z', commit]);
  const places = top.filter((name) => /^(\.github|docs|pull_request_template.*)$/i.test(name));
  if (places.length === 0) return undefined;
  const entries = await gitList(root, ['ls-tree', '-r', '-z', commit, '--', ...places]);
  // Neither a symbolic link nor a submodule.
  const path = templateAmong(entries.flatMap((entry) => /^100\d+ .*?\t(.*)/.exec(entry)?.[1] ?? []));
  const template = path && (await git(root, ['cat-file', 'blob', `${commit}:${path}`]));
  // One that is not UTF-8 would only be garbled.
  return template?.includes('\ufffd') ? undefined : template;
}
