import { restError } from '../rest';

// `repository.logs` has each job's log, by the `databaseId` of its check run.

export const rest = {
  'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs'({ github, repository, params, headers }) {
    const log = repository.logs?.[params.job_id] ?? restError(404, 'Not Found');
    headers.location = `https://storage.example.test/${params.job_id}`;
    github.downloads[headers.location] = log;
  },
};
