/** `repository.permissions` gives people's access by login. The signed-in person is an admin, and anyone else may read. */
export const rest = {
  'GET /repos/{owner}/{repo}/collaborators/{username}/permission': ({ github, repository, params }) => {
    const permission =
      repository.permissions?.[params.username] ?? (params.username === github.user ? 'admin' : 'read');
    return { permission, role_name: permission };
  },
};
