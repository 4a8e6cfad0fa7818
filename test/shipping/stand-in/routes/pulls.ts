import { graphqlError } from '../graphql';
import { restError } from '../rest';
import { restRepository, restUser } from './repositories';

const end = (repository, ref, sha) => ({
  label: `${repository.owner}:${ref}`,
  ref,
  sha,
  repo: restRepository(repository),
  user: restUser(repository.owner),
});

const listed = (pull) => ({
  number: pull.number,
  html_url: pull.url,
  title: pull.title,
  body: pull.body || null,
  state: pull.state,
  draft: pull.draft,
  user: restUser(pull.author),
  head: end(pull.from, pull.head, pull.repository.headOf(pull)),
  base: end(pull.repository, pull.base, pull.repository.tip(pull.base)),
  merged_at: pull.merged ? '2025-01-02T00:00:00Z' : null,
  merge_commit_sha: pull.mergeCommit ?? null,
});
const whole = (pull) => ({ ...listed(pull), merged: pull.merged });

const numbered = (repository, number) => repository.pulls.find((pull) => pull.number === number);
const invalid = (error) =>
  restError(422, 'Validation Failed', [{ resource: 'PullRequest', code: 'custom', ...error }]);

function checkText({ title = '', body = '' }) {
  if ([...title].length > 256)
    invalid({ field: 'title', message: 'title is too long (maximum is 256 characters)' });
  if ([...body].length > 65_536)
    invalid({ field: 'body', message: 'body is too long (maximum is 65536 characters)' });
}

export const rest = {
  'GET /repos/{owner}/{repo}/pulls': ({ repository, params: { state = 'open', head, base }, paged }) =>
    paged(
      repository.pulls
        .filter((pull) => state === 'all' || pull.state === state)
        // GitHub ignores a head without its owner.
        .filter((pull) => !head?.includes(':') || head === `${pull.from.owner}:${pull.head}`)
        .filter((pull) => !base || pull.base === base)
        .toReversed(),
    ).map(listed),

  'GET /repos/{owner}/{repo}/pulls/{pull_number}': ({ repository, params }) =>
    whole(numbered(repository, params.pull_number) ?? restError(404, 'Not Found')),

  'POST /repos/{owner}/{repo}/pulls'({ github, repository, body: asked }) {
    const { title, body = '', base, draft = false } = asked;
    const [head, owner = repository.owner] = asked.head.split(':').reverse();
    const from = github.find(owner, repository.name);
    checkText(asked);
    if (!from?.tip(head)) invalid({ field: 'head', code: 'invalid' });
    if (!repository.tip(base)) invalid({ field: 'base', code: 'invalid' });
    if (
      repository.pulls.some(
        (pull) => pull.state === 'open' && pull.from === from && pull.head === head && pull.base === base,
      )
    )
      invalid({ message: `A pull request already exists for ${owner}:${head}.` });
    if (repository.git('rev-list', base).includes(from.tip(head)))
      invalid({ message: `No commits between ${base} and ${head}` });
    return whole(repository.addPull({ title, body, base, head, from, draft }));
  },

  'PATCH /repos/{owner}/{repo}/pulls/{pull_number}'({ repository, params, body }) {
    checkText(body);
    return whole(
      Object.assign(numbered(repository, params.pull_number) ?? restError(404, 'Not Found'), body),
    );
  },
};

export const graphql = {
  Repository: {
    pullRequests: (repository) => repository.pulls,
    pullRequest: (repository, { number }) =>
      numbered(repository, number) ??
      graphqlError('NOT_FOUND', `Could not resolve to a PullRequest with the number of ${number}.`),
  },
  PullRequest: {
    state: (pull) => (pull.merged ? 'MERGED' : pull.state.toUpperCase()),
    isDraft: (pull) => pull.draft,
    author: (pull) => ({ __typename: 'User', login: pull.author }),
    baseRefName: (pull) => pull.base,
    headRefName: (pull) => pull.head,
    headRefOid: (pull) => pull.repository.headOf(pull),
    mergeCommit: (pull) => pull.mergeCommit && { oid: pull.mergeCommit },
  },
};
