import { z } from 'zod';
import { ApiRoute } from './route';
import { RouteName, RouteOf, RoutePart, ROUTES } from './routes';

type PathArguments<Path> = Path extends `${string}:${infer Rest}`
  ? [parameter: string, ...PathArguments<Rest>]
  : [];
type Argument<Value> = {} extends Value ? [Value?] : [Value];
/** Parameters travel as text, so a caller gives them as the backend will read them. */
type Fields<Input, Output> = {
  [Key in keyof Input]: Output[Key & keyof Output];
};
type PartArgument<
  Name,
  Part extends keyof ApiRoute,
> = RouteOf<Name> extends Record<Part, infer Schema extends z.ZodType>
  ? Argument<
      Part extends 'body'
        ? z.input<Schema>
        : Fields<z.input<Schema>, z.output<Schema>>
    >
  : [];

/** Each parameter of the path, and then the query, body and headers, where the route has them. */
export type RouteArguments<Name extends RouteName> = [
  ...PathArguments<RoutePart<Name, 'path'>>,
  ...PartArgument<Name, 'query'>,
  ...PartArgument<Name, 'body'>,
  ...PartArgument<Name, 'headers'>,
];

/** What a client gives for a success. */
export type RouteReply<Name extends RouteName> = RoutePart<
  Name,
  'reply'
> extends infer Reply
  ? Reply extends 'text/csv'
    ? Blob
    : Reply extends 'text/markdown'
    ? string
    : Reply
  : never;

export interface RouteRequest {
  method: ApiRoute['method'];
  /** Below `/api/chaos`, with its query. */
  path: string;
  json?: unknown;
  headers: Record<string, string>;
}

function givenFields(fields: unknown = {}): [string, string][] {
  return Object.entries(fields as object).filter(
    ([, value]) => value !== undefined,
  );
}

export function requestOf<Name extends RouteName>(
  name: Name,
  args: RouteArguments<Name>,
): RouteRequest {
  const { method, path, query, body, headers } = ROUTES[name];
  const rest = [...(args as unknown[])];
  const filled = path.replace(/:\w+/g, () =>
    encodeURIComponent(`${rest.shift()}`),
  );
  const search = `${new URLSearchParams(givenFields(query && rest.shift()))}`;
  return {
    method,
    path: search ? `${filled}?${search}` : filled,
    json: typeof body === 'object' ? rest.shift() ?? {} : undefined,
    headers: Object.fromEntries(givenFields(headers && rest.shift())),
  };
}
