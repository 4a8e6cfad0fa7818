import { readFileSync } from 'node:fs';
import { buildClientSchema, defaultFieldResolver, getNamedType, graphql } from 'graphql';

const file = new URL('../node_modules/@octokit/graphql-schema/schema.json', import.meta.url);
let schema;

/** An error that GitHub would give, such as `NOT_FOUND`. Any other error in a resolver fails the test. */
export function graphqlError(type, message): never {
  throw Object.assign(new Error(message), { githubType: type });
}

function connection(all, { first, last, after }, pageSize, field) {
  const wanted = first ?? last;
  const size = Math.min(wanted, pageSize);
  const start = last ? Math.max(0, all.length - last) : Number(after ?? 0);
  const nodes = all.slice(start, last ? undefined : start + size);
  const end = start + nodes.length;
  const paged = (value) => () => {
    if (!(wanted >= 1 && wanted <= 100)) throw new Error(`${field} needs a first or last from 1 to 100`);
    return value;
  };
  return {
    totalCount: all.length,
    nodes: paged(nodes),
    edges: paged(nodes.map((node, index) => ({ node, cursor: String(start + index + 1) }))),
    pageInfo: paged({
      hasNextPage: end < all.length,
      hasPreviousPage: start > 0,
      endCursor: nodes.length > 0 ? String(end) : null,
    }),
  };
}

/** Executes a query against GitHub's schema. Throws if the query or the answer does not fit it. */
export async function execute(github, resolvers, { query, variables }) {
  schema ??= buildClientSchema(JSON.parse(readFileSync(file, 'utf8')), { assumeValid: true });
  const { data, errors = [] } = await graphql({
    schema,
    source: query,
    variableValues: variables,
    contextValue: github,
    fieldResolver(source, args, context, info) {
      const value = (resolvers[info.parentType.name]?.[info.fieldName] ?? defaultFieldResolver)(
        source,
        args,
        context,
        info,
      );
      const isConnection = Array.isArray(value) && getNamedType(info.returnType).name.endsWith('Connection');
      return isConnection ? connection(value, args, github.pageSize, info.fieldName) : value;
    },
  });
  const mistake = errors.find((error) => !error.originalError?.githubType);
  if (mistake) throw mistake;
  const told = errors.map(({ originalError, path, message }) => ({
    type: originalError.githubType,
    path,
    message,
  }));
  return { data, ...(told.length > 0 && { errors: told }) };
}
