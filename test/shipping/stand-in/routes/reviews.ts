import { graphqlError } from '../graphql';

// A pull request may have `threads`, each `{ path, line, resolved, comments }`, and `reviews`. A comment or a review is
// `{ author, body }`, and may have `state` and `hidden`. `repository.checks` lists a commit's checks by its id: each is
// a check run `{ name, conclusion }` or a commit status `{ context, state }`.

const remark = (
  pull,
  id,
  { author, body = '', state = 'SUBMITTED', hidden = false, diffHunk = '' },
  github,
) => ({
  id,
  body,
  state,
  diffHunk,
  url: `${pull.url}#${id}`,
  isMinimized: hidden,
  viewerDidAuthor: author === github.user,
  author: author && {
    __typename: author.endsWith('[bot]') ? 'Bot' : 'User',
    login: author.replace('[bot]', ''),
  },
});

const threadsOf = (pull, _args, github) =>
  (pull.threads ?? []).map(({ path, line, resolved = false, comments }, index) => {
    const id = `thread_${pull.number}_${index}`;
    return {
      __typename: 'PullRequestReviewThread',
      id,
      path,
      line,
      isResolved: resolved,
      comments: comments.map((comment, at) => remark(pull, `${id}_${at}`, comment, github)),
    };
  });

const context = ({ workflow, annotations = [], ...check }) => ({
  __typename: check.context ? 'StatusContext' : 'CheckRun',
  startedAt: '2025-01-01T00:00:00Z',
  checkSuite: { workflowRun: workflow && { workflow: { name: workflow } } },
  annotations: annotations.map(({ line, ...rest }) => ({ ...rest, location: { start: { line } } })),
  ...check,
});

export const graphql = {
  Query: {
    node: (_root, { id }, github) =>
      github.repositories
        .flatMap(({ pulls }) => pulls.flatMap((pull) => threadsOf(pull, {}, github)))
        .find((thread) => thread.id === id) ??
      graphqlError('NOT_FOUND', `Could not resolve to a node: ${id}`),
  },
  Repository: {
    object: ({ checks }, { oid }) => ({
      __typename: 'Commit',
      statusCheckRollup: checks?.[oid] && { contexts: checks[oid].map(context) },
    }),
  },
  PullRequest: {
    reviewThreads: threadsOf,
    latestOpinionatedReviews: (pull, _args, github) => {
      const reviews = (pull.reviews ?? []).map((review, at) => remark(pull, `review_${at}`, review, github));
      const opinions = reviews.filter(({ state }) => state !== 'COMMENTED');
      return [...new Map(opinions.map((review) => [review.author.login, review])).values()];
    },
  },
};
