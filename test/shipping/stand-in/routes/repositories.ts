import { graphqlError } from '../graphql';

export const restUser = (login) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });

export const restRepository = ({ owner, name, url }) => ({
  name,
  full_name: `${owner}/${name}`,
  owner: restUser(owner),
  html_url: url,
  default_branch: 'main',
});

export const rest = {
  'GET /repos/{owner}/{repo}': ({ repository }) => restRepository(repository),
};

export const graphql = {
  Query: {
    viewer: (_root, _args, github) => ({ login: github.user }),
    repository: (_root, { owner, name }, github) =>
      github.find(owner, name) ??
      graphqlError('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`),
  },
  Repository: {
    nameWithOwner: ({ owner, name }) => `${owner}/${name}`,
    owner: ({ owner }) => ({ __typename: 'User', login: owner }),
  },
};
