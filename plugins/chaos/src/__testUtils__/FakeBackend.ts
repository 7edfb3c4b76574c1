import { mockApis } from '@backstage/test-utils';
import { ChaosClient } from '../api/ChaosClient';
import {
  constraints,
  offers,
  place,
  preview,
  ranking,
  runningDrill,
} from './fixtures';

export interface Call {
  route: string;
  query: Record<string, string>;
  body: unknown;
  headers: Headers;
}

export function errorReply(statusCode: number, message: string): Response {
  return Response.json(
    { error: { name: 'Error', message }, response: { statusCode } },
    { status: statusCode },
  );
}

/** Answers the real client's requests. A route is a reply, or a function that gives one. */
export class FakeBackend {
  readonly routes: Record<string, unknown> = {
    'GET /safety': { halt: null, locks: [], mayAdminister: false },
    'GET /ranking': ranking,
    'GET /ranking/service': {
      place,
      total: 1,
      dependencies: [],
      dependents: [],
    },
    'GET /experiments': offers,
    'GET /experiment-files': { files: [] },
    'GET /proposals': {
      proposer: 'deterministic',
      usesModel: false,
      items: [],
    },
    'GET /constraints': constraints,
    'GET /findings': {
      items: [],
      total: 0,
      counts: { open: 0, accepted: 0, closed: 0 },
      owners: [],
    },
    'GET /resilience': {
      score: { value: 0, details: [] },
      gate: { passed: false, reasons: [], basis: '', requirements: [] },
      passes: [],
      edges: [],
    },
    'GET /series': { items: [] },
    'GET /sweeps/latest': {},
    'GET /sweeps/offer': {},
    'POST /previews': preview,
    'GET /drills': { items: [], total: 0 },
    'POST /drills': runningDrill,
    'GET /drills/d1': runningDrill,
    'GET /drills/d1/samples': { items: [] },
  };

  readonly client = new ChaosClient({
    discoveryApi: { getBaseUrl: async () => 'http://localhost' },
    identityApi: mockApis.identity(),
    fetchApi: {
      fetch: async (url, init) => this.answer(new URL(String(url)), init),
    },
  });

  private readonly calls: Call[] = [];

  callsTo(route: string): Call[] {
    return this.calls.filter(call => call.route === route);
  }

  private answer(url: URL, init: RequestInit = {}): Response {
    const call = {
      route: `${init.method ?? 'GET'} ${url.pathname}`,
      query: Object.fromEntries(url.searchParams),
      body: init.body && JSON.parse(String(init.body)),
      headers: new Headers(init.headers),
    };
    this.calls.push(call);
    const route = this.routes[call.route] ?? errorReply(404, 'No such route');
    const reply = typeof route === 'function' ? route(call) : route;
    return reply instanceof Response ? reply.clone() : Response.json(reply);
  }
}
