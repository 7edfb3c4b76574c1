import { readFileSync } from 'node:fs';
import { repoPath } from '@faultline/test-support';
import Ajv from 'ajv/dist/2020';
import { parse } from 'yaml';

const document = parse(readFileSync(repoPath('docs/openapi.yaml'), 'utf8'));
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(
  document,
  'api',
);

function check(what: string, place: string[], value: unknown): void {
  const pointer = [...place, 'content', 'application/json', 'schema']
    .map(key => encodeURIComponent(key.replaceAll('/', '~1')))
    .join('/');
  const validate = ajv.getSchema(`api#/${pointer}`);
  if (!validate?.(value))
    throw new Error(
      `${what} is not as docs/openapi.yaml says: ${
        validate ? ajv.errorsText(validate.errors) : 'it is not there'
      }. Run: npm run docs:api`,
    );
}

/** Throws if a JSON reply, or a request that was accepted, departs from the OpenAPI document. */
export function checkAgainstOpenApi(
  request: { method: string; path: string; body?: object | string },
  reply: { status: number; body: unknown },
): void {
  const route = `${request.method} ${request.path}`;
  if (reply.body === undefined) return;
  if (reply.status >= 400) {
    check(
      `The refusal of ${route}`,
      ['components', 'responses', 'Refusal'],
      reply.body,
    );
    return;
  }
  const [path] = request.path.split('?');
  const template = Object.keys(document.paths).find(each =>
    new RegExp(`^${each.replace(/{\w+}/g, '[^/]+')}$`).test(path),
  );
  const operation = ['paths', template ?? path, request.method.toLowerCase()];
  check(
    `The reply to ${route}`,
    [...operation, 'responses', `${reply.status}`],
    reply.body,
  );
  if (typeof request.body === 'object' && Object.keys(request.body).length > 0)
    check(
      `The body of ${route}`,
      [...operation, 'requestBody'],
      JSON.parse(JSON.stringify(request.body)),
    );
}
