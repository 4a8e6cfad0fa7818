import { t } from '@vscode/l10n';
import type { Project } from '../../app/project';
import { wordCommits, wordShipped } from '../../app/shipping/outcome';
import { type Options, ship } from '../../app/shipping/ship';
import { idList } from '../flags';
import { type Reply, watching } from '../output';

export async function pullRequest(
  project: Project,
  typed: string[],
  { base, draft, dryRun }: Pick<Options, 'base' | 'draft' | 'dryRun'>,
): Promise<Reply> {
  const shipped = await ship(project, { ids: typed.flatMap(idList), base, draft, dryRun, ...watching() });
  const { pull, text } = shipped;
  const { title, body } = text;
  const commits = wordCommits(shipped).map((line) => `  ${line}`);
  return {
    json: { branch: pull.branch, base: pull.base, title, body, cards: pull.cards, url: pull.url ?? null },
    text: () =>
      dryRun
        ? [
            t(
              'Nothing was pushed. Commits that would go to {0}, for {1}: {2}',
              pull.branch,
              pull.base,
              commits.length,
            ),
            ...commits,
            `\n${title}\n\n${body}`,
          ]
        : [...commits, ...wordShipped(shipped), !pull.url && t('To print its description, add --dry-run.')],
  };
}
