import { IncomingHttpHeaders } from 'node:http';

export interface RouteRequest {
  /** The value of the route's `{id}`. */
  id: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: Record<string, any>;
}

/** What it gives is sent as JSON; nothing is a 204. */
export type Route = (request: RouteRequest) => unknown;

/** Keyed by method and path, such as `GET /products/{id}`. */
export type Routes = Record<string, Route>;

/** A request that the service refuses, as opposed to one that it fails. */
export class Refusal extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}
