import { repoPath } from '@faultline/test-support';
import ts from 'typescript';
import { findRoutes, Route } from './findRoutes';
import { Schema, SchemaWriter } from './SchemaWriter';
import { SUMMARIES } from './SUMMARIES';

const PLACES = { query: 'query', params: 'path', headers: 'header' };
const TEXT_TYPES: Record<string, string> = {
  md: 'text/markdown',
  csv: 'text/csv',
};
const UPLOAD = 'PUT /topology/uploads/:kind/:name';

const json = (schema: Schema): object => ({ 'application/json': { schema } });

const REFUSAL = {
  description:
    'Bad input (400), no right (401, 403), nothing there (404), a conflict (409), or past a limit (413, 429). The message names the cause.',
  content: json({
    type: 'object',
    required: ['error'],
    properties: {
      error: {
        type: 'object',
        required: ['name', 'message'],
        properties: { name: { type: 'string' }, message: { type: 'string' } },
      },
    },
  }),
};

function keyOf({ method, path }: Route): string {
  return `${method.toUpperCase()} ${path}`;
}

/** Parameters arrive as text and are converted, so their types are those that the schema gives. */
function parametersOf({ inputs }: Route, schemas: SchemaWriter): object[] {
  const parameters = new Map<string, object>();
  for (const { part, taken, given } of inputs) {
    if (part === 'body') continue;
    const { required = [] } = schemas.inline(taken);
    for (const [name, schema] of Object.entries(
      schemas.inline(given).properties!,
    ))
      parameters.set(name, {
        name,
        in: PLACES[part],
        required: required.includes(name),
        schema,
      });
  }
  return [...parameters.values()];
}

function bodyOf(route: Route, schemas: SchemaWriter): object | undefined {
  if (keyOf(route) === UPLOAD)
    return { content: { 'application/octet-stream': {} } };
  const bodies = route.inputs
    .filter(({ part }) => part === 'body')
    .map(({ taken }) => schemas.of(taken));
  if (bodies.length === 0) return undefined;
  return { content: json(bodies.length === 1 ? bodies[0] : { anyOf: bodies }) };
}

function operationOf(route: Route, schemas: SchemaWriter): object {
  const textType = TEXT_TYPES[route.path.split('.')[1]];
  const parameters = parametersOf(route, schemas);
  return {
    parameters: parameters.length > 0 ? parameters : undefined,
    requestBody: bodyOf(route, schemas),
    responses: {
      [route.status]: {
        description: 'Done',
        content: route.reply
          ? json(schemas.of(route.reply))
          : textType && { [textType]: { schema: { type: 'string' } } },
      },
      default: { $ref: '#/components/responses/Refusal' },
    },
  };
}

function compileBackend(): ts.Program {
  const { options } = ts.getParsedCommandLineOfConfigFile(
    repoPath('tsconfig.json'),
    {},
    { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} },
  )!;
  return ts.createProgram([repoPath('plugins/chaos-backend/src/plugin.ts')], {
    ...options,
    types: ['node'],
  });
}

/** The OpenAPI document, from the types of the backend's own handlers. */
export function describeApi(): object {
  const program = compileBackend();
  const checker = program.getTypeChecker();
  const schemas = new SchemaWriter(
    checker,
    program.getSourceFile(repoPath('plugins/chaos-common/src/index.ts'))!,
  );
  const files = program
    .getSourceFiles()
    .filter(({ fileName }) => fileName.includes('/plugins/chaos-backend/src/'));
  const routes = new Map(
    findRoutes(files, checker).map(route => [keyOf(route), route]),
  );

  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, summaries] of Object.entries(SUMMARIES)) {
    for (const [key, summary] of Object.entries(summaries)) {
      const route = routes.get(key);
      if (!route)
        throw new Error(`SUMMARIES.ts has ${key}, and the backend has not.`);
      routes.delete(key);
      const path = route.path.replace(/:(\w+)/g, '{$1}');
      (paths[path] ??= {})[route.method] = {
        tags: [tag],
        summary,
        ...operationOf(route, schemas),
      };
    }
  }
  if (routes.size > 0)
    throw new Error(`Add to SUMMARIES.ts: ${[...routes.keys()].join(', ')}.`);

  const document = {
    openapi: '3.1.0',
    info: {
      title: 'Faultline',
      version: '1',
      description:
        'Written by `npm run docs:api`. It gives the shape of each input; a value out of range is a 400 that names the field and the range.',
    },
    servers: [{ url: '/api/chaos' }],
    security: [{ backstageToken: [] }],
    paths,
    components: {
      securitySchemes: { backstageToken: { type: 'http', scheme: 'bearer' } },
      responses: { Refusal: REFUSAL },
      schemas: Object.fromEntries(Object.entries(schemas.named).sort()),
    },
  };
  return JSON.parse(JSON.stringify(document));
}
