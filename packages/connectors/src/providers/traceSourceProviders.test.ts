import { ConfigReader } from '@backstage/config';
import { LocalServer, repoPath, serve } from '@faultline/test-support';
import { text } from 'node:stream/consumers';
import {
  asJaeger,
  asOtlp,
  edgeLines,
  TestSpan,
} from '../formats/traces/__testUtils__/exports';
import { traceSourceProviders } from './traceSourceProviders';

const TRACE: TestSpan[] = [
  { service: 'web', id: 1, kind: 'server' },
  { service: 'cart', id: 2, parent: 1, kind: 'server' },
  {
    service: 'cart',
    id: 3,
    parent: 2,
    kind: 'client',
    tags: { 'db.system': 'redis' },
  },
];

type Reply = object | string | number | null;
let server: LocalServer | undefined;
let asked: Record<string, Record<string, string>[]>;
afterEach(() => server?.close());

const create = (type: string, config: object) =>
  traceSourceProviders
    .find(provider => provider.type === type)!
    .create({
      name: type,
      config: new ConfigReader(config as never),
      logger: console as never,
    });

/** A number is a status, text is sent as it is, and null never answers. */
async function readFrom(
  type: string,
  replies: Record<string, Reply>,
  config = {},
) {
  asked = {};
  server = await serve(async (request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://127.0.0.1');
    (asked[pathname] ??= []).push(
      Object.fromEntries(new URLSearchParams(search || (await text(request)))),
    );
    const reply = pathname in replies ? replies[pathname] : 404;
    if (typeof reply === 'number') response.writeHead(reply).end();
    else if (reply)
      response.end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  });
  return create(type, { url: server.url, ...config }).read(
    new AbortController().signal,
  );
}

describe('the Jaeger source', () => {
  const V3 = {
    '/api/v3/services': { services: ['web', 'cart', 'jaeger'] },
    '/api/v3/traces': { result: asOtlp(TRACE) },
  };

  it('counts a trace once although each service finds it, and warns of an empty dependency endpoint', async () => {
    const topology = await readFrom('jaeger', {
      ...V3,
      '/api/dependencies': { data: [] },
    });
    expect(edgeLines(topology)).toEqual(['cart -> redis 1', 'web -> cart 1']);
    expect(topology.warnings).toEqual([
      expect.stringContaining('dependency endpoint gave nothing'),
    ]);
    expect(
      asked['/api/v3/traces'].map(query => query['query.service_name']),
    ).toEqual(['web', 'cart']);
  });

  it("takes Jaeger's own counts and rare edges, and scales the rest to match", async () => {
    const data = [
      { parent: 'web', child: 'cart', callCount: 50 },
      { parent: 'web', child: 'rare', callCount: 2 },
    ];
    const topology = await readFrom('jaeger', {
      ...V3,
      '/api/dependencies': { data },
    });
    expect(edgeLines(topology)).toEqual([
      'cart -> redis 50',
      'web -> cart 50',
      'web -> rare 2',
    ]);
    expect(topology.services).toContainEqual({ name: 'web', rootCalls: 50 });
    expect(topology.warnings).toEqual([]);
  });

  it.each([
    ['service_name', 'start_time_min', 'start_time_max', 'num_traces'],
    ['serviceName', 'startTimeMin', 'startTimeMax', 'searchDepth'],
  ])(
    'is understood by a server that knows only %s, %s, %s and %s',
    async (...names) => {
      await readFrom('jaeger', V3);
      const [service, from, until, limit] = names.map(
        name => asked['/api/v3/traces'][0][`query.${name}`],
      );
      expect([service, Date.parse(until) - Date.parse(from), limit]).toEqual([
        'web',
        3_600_000,
        '100',
      ]);
    },
  );

  it('finds no spans, and no fault, in the empty reply of Jaeger 1.31', async () => {
    server = await serve(async (_, response) => void response.end());
    const source = create('jaeger', { url: server.url, api: 'v3' });
    const search = {
      service: 'web',
      start: new Date(0),
      end: new Date(),
      limit: 1,
    };
    expect(await source.spans!(search, new AbortController().signal)).toEqual(
      [],
    );
  });

  it.each([404, '<html></html>'])(
    'uses the older API, in microseconds, where v3 answers %s',
    async reply => {
      const topology = await readFrom('jaeger', {
        '/api/v3/services': reply,
        '/api/services': { data: ['web'] },
        '/api/traces': asJaeger(TRACE),
      });
      expect(edgeLines(topology)).toContain('web -> cart 1');
      const [{ start, end }] = asked['/api/traces'];
      expect(Number(end) - Number(start)).toBe(3600e6);
    },
  );

  it.each([
    [404, 'has no traces from the last 60 minutes'],
    [200, 'has no traces from the last 60 minutes'],
    [401, 'HTTP 401'],
    ['{"result":{"resourceSpans":[', 'cut off'],
    [null, 'did not answer within'],
  ])(
    'fails, and gives no partial topology, when a search answers %s',
    async (reply, cause) => {
      const config = { timeoutSeconds: reply === null ? 1 : 30 };
      await expect(
        readFrom('jaeger', { ...V3, '/api/v3/traces': reply }, config),
      ).rejects.toThrow(cause);
    },
  );
});

describe('the Tempo source', () => {
  it('fetches each trace once by its full id, quotes names, and reports what has gone', async () => {
    const path = `/api/traces/${'1'.padStart(32, '0')}`;
    const topology = await readFrom('tempo', {
      '/api/search/tag/service.name/values': { tagValues: ['web', 'a"b'] },
      '/api/search': { traces: [{ traceID: '1' }, { traceID: '2' }] },
      [path]: { batches: asOtlp(TRACE).resourceSpans },
    });
    expect(edgeLines(topology)).toEqual(['cart -> redis 1', 'web -> cart 1']);
    expect(asked[path]).toHaveLength(1);
    expect(asked['/api/search'][1].q).toBe(
      '{resource.service.name="a\\"b"} with (most_recent=true)',
    );
    expect(topology.warnings).toEqual([
      expect.stringContaining('could not return 1'),
    ]);
  });
});

describe('the Prometheus source', () => {
  const vector = (...series: [object, number][]) => ({
    '/api/v1/query': {
      status: 'success',
      data: {
        resultType: 'vector',
        result: series.map(([metric, value]) => ({
          metric,
          value: [0, String(value)],
        })),
      },
    },
  });

  it('reads a service graph', async () => {
    const topology = await readFrom(
      'prometheus',
      vector(
        [
          { client: 'user', server: 'web', connection_type: 'virtual_node' },
          90,
        ],
        [
          { client: 'web', server: 'orders', connection_type: 'database' },
          30.2,
        ],
        [
          {
            client: 'web',
            server: 'mail',
            connection_type: 'messaging_system',
          },
          5,
        ],
      ),
      { matchers: { cluster: 'test' } },
    );
    expect(edgeLines(topology)).toEqual(['mail ~> web 5', 'web -> orders 30']);
    expect(topology.services.slice(0, 2)).toEqual([
      { name: 'web', rootCalls: 90 },
      { name: 'orders', type: 'database', rootCalls: 0 },
    ]);
    expect(asked['/api/v1/query'][0].query).toContain(
      'traces_service_graph_request_total{cluster="test"}[3600s]',
    );
  });

  it("counts once a call that both of Istio's proxies report", async () => {
    const call = { source_workload: 'web', destination_workload: 'cart' };
    const topology = await readFrom(
      'prometheus',
      vector(
        [{ ...call, reporter: 'source' }, 10],
        [{ ...call, reporter: 'destination' }, 9],
        [
          {
            ...call,
            destination_workload: 'unknown',
            destination_service_name: 'pay.example',
          },
          3,
        ],
        [
          {
            ...call,
            destination_workload: 'unknown',
            destination_service_name: 'PassthroughCluster',
          },
          3,
        ],
      ),
      { preset: 'istio' },
    );
    expect(edgeLines(topology)).toEqual([
      'web -> cart 10',
      'web -> pay.example 3',
    ]);
  });

  it('fails where the metric is missing', async () => {
    await expect(readFrom('prometheus', vector())).rejects.toThrow(
      'has no traces_service_graph_request_total',
    );
  });
});

describe('the file source', () => {
  it('reads a folder, and names a path that is missing', async () => {
    const read = (path: string) =>
      create('file', { path }).read(new AbortController().signal);
    expect((await read(repoPath('examples/traces'))).edges).toContainEqual(
      expect.objectContaining({ from: 'checkout', to: 'payment' }),
    );
    await expect(read('no/such.json')).rejects.toThrow(
      'no/such.json cannot be read: there is no such file',
    );
  });
});
