import { API, ApiRoute, ROUTES } from '@faultline/plugin-chaos-common';
import { pickBy } from 'lodash';
import { z } from 'zod';
import {
  createDocument,
  ZodOpenApiOperationObject,
  ZodOpenApiPathsObject,
} from 'zod-openapi';
import { readSchemaDocs, SchemaDocs } from './readSchemaDocs';

interface JsonSchema {
  description?: string;
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
}

const json = (schema: z.ZodType) => ({ 'application/json': { schema } });
const templateOf = ({ path }: ApiRoute): string =>
  path.replace(/:(\w+)/g, '{$1}');

const REFUSAL = {
  description:
    'Bad input (400), no right (401, 403), nothing there (404), a conflict (409), or past a limit (413, 429). The message names the cause.',
  content: json(
    z.object({ error: z.object({ name: z.string(), message: z.string() }) }),
  ),
};

function operationOf({
  summary,
  params,
  query,
  headers,
  body,
  reply,
  status,
}: ApiRoute): ZodOpenApiOperationObject {
  return {
    summary,
    requestParams: pickBy({ path: params, query, header: headers }),
    requestBody: body && {
      content:
        body === 'file' ? { 'application/octet-stream': {} } : json(body),
    },
    responses: {
      [reply ? status ?? 200 : 204]: {
        description: 'Done',
        content:
          typeof reply === 'string'
            ? { [reply]: { schema: z.string() } }
            : reply && json(reply),
      },
      default: { $ref: '#/components/responses/Refusal' },
    },
  };
}

function addComments(
  schema: JsonSchema | undefined,
  comments: SchemaDocs['comments'],
  path = '',
): void {
  if (!schema) return;
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    field.description ??= comments.get(`${path}.${name}`);
    addComments(field, comments, `${path}.${name}`);
  }
  for (const inner of [schema.items, ...(schema.anyOf ?? schema.oneOf ?? [])])
    addComments(inner, comments, path);
}

/** The OpenAPI document, from the route table. */
export function describeApi(): object {
  const docs = readSchemaDocs();
  for (const [schema, { name, comments }] of docs)
    if (name)
      z.globalRegistry.add(schema, { id: name, description: comments.get('') });

  const paths: ZodOpenApiPathsObject = {};
  for (const [subject, routes] of Object.entries(API))
    for (const [name, route] of Object.entries<ApiRoute>(routes))
      Object.assign((paths[templateOf(route)] ??= {}), {
        [route.method.toLowerCase()]: {
          operationId: name,
          tags: [subject],
          ...operationOf(route),
        },
      });

  const document = createDocument(
    {
      openapi: '3.1.0',
      info: {
        title: 'Faultline',
        version: '1',
        description:
          'Written by `npm run docs:api`. A value out of range is a 400 that names the field and the range.',
      },
      servers: [{ url: '/api/chaos' }],
      security: [{ backstageToken: [] }],
      paths,
      components: {
        securitySchemes: { backstageToken: { type: 'http', scheme: 'bearer' } },
        responses: { Refusal: REFUSAL },
      },
    },
    {
      override({ io, jsonSchema, zodSchema }) {
        // A later release may add fields to a reply.
        if (io === 'output' && zodSchema._zod.def.type === 'object')
          delete jsonSchema.additionalProperties;
      },
    },
  );

  const copy = JSON.parse(JSON.stringify(document));
  for (const { name, comments } of docs.values())
    for (const id of [name, `${name}Output`])
      addComments(copy.components.schemas[`${id}`], comments);
  for (const route of Object.values<ApiRoute>(ROUTES)) {
    const { parameters = [] } =
      copy.paths[templateOf(route)][route.method.toLowerCase()];
    for (const parameter of parameters)
      parameter.description =
        route.query &&
        docs.get(route.query)?.comments.get(`.${parameter.name}`);
  }
  return JSON.parse(JSON.stringify(copy));
}
