import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

// The package's index would read every edition's description, which is over a gigabyte.
const file = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
const api = JSON.parse(readFileSync(file, 'utf8'));

const options = {
  strict: false,
  meta: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
};
const ajv = addFormats(new Ajv(options)).addFormat('timestamp', true).addFormat('repo.nwo', true);
const registered = new Set();

const follow = (node) =>
  node?.$ref
    ? follow(
        node.$ref
          .split('/')
          .slice(1)
          .reduce((at, key) => at[key], api),
      )
    : node;
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** OpenAPI 3.0 as JSON Schema. Only the components that a test meets are compiled. */
function toJsonSchema({ nullable, ...schema }) {
  if (schema.$ref) {
    const name = schema.$ref.split('/').at(-1);
    if (!registered.has(name)) {
      registered.add(name);
      ajv.addSchema(toJsonSchema(follow(schema)), name);
    }
    return { $ref: name };
  }
  if (schema.properties) schema.properties = mapValues(schema.properties, toJsonSchema);
  for (const key of ['items', 'additionalProperties'])
    if (typeof schema[key] === 'object') schema[key] = toJsonSchema(schema[key]);
  for (const key of ['allOf', 'anyOf', 'oneOf']) if (schema[key]) schema[key] = schema[key].map(toJsonSchema);
  return nullable ? { if: { type: 'null' }, else: schema } : schema;
}

const validators = new Map();
function validate(schema, value, what) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(toJsonSchema(schema)));
  const isValid = validators.get(schema);
  if (!isValid(value)) throw new Error(ajv.errorsText(isValid.errors, { dataVar: what }));
}

const BLANKS = { integer: 0, number: 0, boolean: false, string: '', array: [], object: {} };
const BLANK_FORMATS = {
  uri: 'https://example.test/',
  'date-time': '2025-01-01T00:00:00Z',
  date: '2025-01-01',
  email: 'someone@example.test',
};
const typeOf = (value) => (Array.isArray(value) ? 'array' : typeof value);

function flatten(node) {
  const { allOf = [], ...schema } = follow(node);
  return allOf.map(flatten).reduce(
    (all, part) => ({
      ...part,
      ...all,
      properties: { ...part.properties, ...all.properties },
      required: [...(part.required ?? []), ...(all.required ?? [])],
    }),
    schema,
  );
}

/** Adds the required fields that `value` lacks. The schemas allow unknown fields, but here one is a mistake. */
function complete(node, value, what) {
  const schema = flatten(node);
  if (value === null || (value === undefined && schema.nullable)) return null;
  const choices = !schema.properties && (schema.oneOf ?? schema.anyOf)?.map(flatten);
  if (choices) return complete(choices.find(({ type }) => type === typeOf(value)) ?? choices[0], value, what);
  value ??= schema.enum?.[0] ?? BLANK_FORMATS[schema.format] ?? BLANKS[schema.type ?? 'object'];
  if (Array.isArray(value))
    return schema.items ? value.map((item) => complete(schema.items, item, what)) : value;
  if (typeof value !== 'object' || !schema.properties) return value;
  refuseUnknown(Object.keys(value), Object.keys(schema.properties), what);
  const required = Object.fromEntries((schema.required ?? []).map((key) => [key, undefined]));
  return mapValues({ ...required, ...value }, (field, key) =>
    complete(schema.properties[key], field, `${what}/${key}`),
  );
}

function refuseUnknown(names, known, what) {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`${what} has ${unknown}, which GitHub does not have`);
}

function operationOf(route) {
  const [method, path] = route.split(' ');
  const operation = api.paths[path]?.[method.toLowerCase()];
  if (!operation) throw new Error(`GitHub has no ${route}`);
  return operation;
}

/** Throws unless GitHub's description allows this request. Returns its parameters, with numbers as numbers. */
export function checkRequest(route, given, body) {
  const { parameters = [], requestBody } = operationOf(route);
  const known = parameters.map(follow);
  refuseUnknown(
    Object.keys(given),
    known.map(({ name }) => name),
    'request',
  );
  const params = {};
  for (const { name, schema, required } of known) {
    const text = given[name];
    if (text === undefined && !required) continue;
    params[name] = ['integer', 'boolean'].includes(follow(schema).type) ? JSON.parse(text) : text;
    validate(schema, params[name], `request/${name}`);
  }
  if (body === undefined && !requestBody?.required) return params;
  if (!requestBody) throw new Error(`${route} takes no body`);
  const { schema } = follow(requestBody).content['application/json'];
  validate(schema, body, 'request');
  complete(schema, body, 'request');
  return params;
}

/** Any route can give these, though few list them. */
const COMMON_ERRORS = [401, 403, 404, 429, 500];

/** The whole reply, of which `body` gives what matters. Throws unless GitHub's description allows it. */
export function completeReply(route, status, body) {
  const response = COMMON_ERRORS.includes(status)
    ? api.components.responses.not_found
    : follow(operationOf(route).responses[status]);
  if (!response) throw new Error(`${route} never answers ${status}`);
  const schema = response.content?.['application/json']?.schema;
  if (!schema && body === undefined) return undefined;
  if (!schema) throw new Error(`${route} answers ${status} without a body`);
  const whole = complete(schema, JSON.parse(JSON.stringify(body)), 'reply');
  validate(schema, whole, 'reply');
  return whole;
}
