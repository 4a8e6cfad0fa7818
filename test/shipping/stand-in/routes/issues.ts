import { restError } from '../rest';
import { restUser } from './repositories';

// An issue may have `parent`, `blockedBy`, `reason`, `movedTo` and `deleted`. With `github.lacksRelations`, the server is
// one from before sub-issues and dependencies.

const apiUrl = (github, { repository: { owner, name }, number }) =>
  `https://${github.host}/api/v3/repos/${owner}/${name}/issues/${number}`;
const isThere = ({ movedTo, deleted }) => !movedTo && !deleted;
const subIssuesOf = (github, issue) =>
  github.repositories
    .flatMap(({ issues }) => issues)
    .filter((each) => each.parent === issue && isThere(each));

const restIssue = (github) => (issue) => ({
  number: issue.number,
  html_url: issue.url,
  title: issue.title,
  body: issue.body || null,
  state: issue.state,
  state_reason: issue.reason ?? null,
  user: restUser(issue.author),
  pull_request: issue.head && { html_url: issue.url },
  ...(!github.lacksRelations && {
    parent_issue_url: issue.parent && apiUrl(github, issue.parent),
    sub_issues_summary: { total: subIssuesOf(github, issue).length },
    issue_dependencies_summary: { total_blocked_by: issue.blockedBy?.length ?? 0 },
  }),
});

const listed = ({ issues, pulls }) => [...issues, ...pulls].sort((a, b) => a.number - b.number);
const issueIn = ({ repository, params }) =>
  listed(repository).find(({ number }) => number === params.issue_number) ?? restError(404, 'Not Found');
const relation = (list) => (request) => {
  const { github, paged } = request;
  if (github.lacksRelations) restError(404, 'Not Found');
  return paged(list(github, issueIn(request))).map(restIssue(github));
};

export const rest = {
  'GET /repos/{owner}/{repo}/issues': ({ github, repository, params, paged }) => {
    const isWanted = (issue) =>
      isThere(issue) &&
      issue.state === params.state &&
      issue.labels?.some((label) => label.toLowerCase() === params.labels.toLowerCase());
    return paged(listed(repository).filter(isWanted)).map(restIssue(github));
  },
  'GET /repos/{owner}/{repo}/issues/{issue_number}': (request) => {
    const issue = issueIn(request);
    if (issue.deleted) restError(410, 'This issue was deleted');
    if (!issue.movedTo) return restIssue(request.github)(issue);
    request.headers.location = apiUrl(request.github, issue.movedTo);
    return restError(301, 'Moved Permanently');
  },
  'GET /repos/{owner}/{repo}/issues/{issue_number}/sub_issues': relation(subIssuesOf),
  'GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by': relation(
    (_github, issue) => issue.blockedBy ?? [],
  ),
};
