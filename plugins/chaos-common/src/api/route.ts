import { z } from 'zod';

interface RouteParts {
  summary: string;
  /**
   * The router refuses a caller without `chaos.read` before it looks at the input. A route that
   * names another right is left to its handler, which audits the refusal too.
   */
  access?: 'stop' | 'owner' | 'administrator';
  /** A plugin that may call this route, and no other, without being listed in `servicePrincipals`. */
  openTo?: `plugin:${string}`;
  params?: z.ZodObject;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  /** A file is left unread, for the handler to stream. */
  body?: z.ZodType | 'file';
  /** For a union: the option that a body was meant as, so that a refusal names only its fields. */
  optionFor?(body: object): z.ZodType;
  /** Without one, the status is 204. */
  reply?: z.ZodType | 'text/markdown' | 'text/csv';
  status?: 201;
}

export interface ApiRoute extends RouteParts {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Below `/api/chaos`, with `:name` for a parameter. */
  path: string;
}

export function route<Path extends string, Parts extends RouteParts>(
  method: ApiRoute['method'],
  path: Path,
  parts: Parts,
): Parts & { method: ApiRoute['method']; path: Path } {
  return { method, path, ...parts };
}

/** The parameters of a path with one `:id`. */
export function idOf(owner: string): z.ZodObject<{ id: z.ZodUUID }> {
  return z.object({ id: z.uuid({ error: `must be ${owner} id` }) });
}
