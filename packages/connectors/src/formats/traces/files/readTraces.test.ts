import { describeWith, sharedPath } from '@faultline/test-support';
import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import {
  asJaeger,
  asOtlp,
  asProtobuf,
  asZipkin,
  edgeLines,
  TestSpan,
} from '../__testUtils__/exports';
import { JsonSpanReader } from './JsonSpanReader';
import { readTraceFiles, readTraces } from './readTraces';

const json = (value: unknown, indent?: number) =>
  Buffer.from(JSON.stringify(value, null, indent));
const lines = (values: unknown[]) =>
  Buffer.from(values.map(value => `${JSON.stringify(value)}\r\n`).join(''));
const read = (bytes: Buffer) => readTraces([bytes], { name: 'export' });
const edgesOf = async (spans: TestSpan[]) =>
  edgeLines(await read(json(asOtlp(spans))));
const get = (target: string, status = '200') => ({
  'http.method': 'GET',
  'http.target': target,
  'http.status_code': status,
});

const ORDER: TestSpan[] = [
  {
    service: 'mail',
    id: 6,
    parent: 5,
    kind: 'consumer',
    tags: { 'messaging.system': 'kafka' },
  },
  {
    service: 'web',
    id: 1,
    kind: 'server',
    tags: get('/order/7?size=2&api_key=s3cret'),
  },
  {
    service: 'web',
    id: 2,
    parent: 1,
    kind: 'client',
    tags: { 'http.url': 'http://cart-svc:80/x' },
  },
  {
    service: 'cart',
    id: 3,
    parent: 2,
    kind: 'server',
    tags: { ...get('/x'), note: 'é "}],\\' },
  },
  {
    service: 'cart',
    id: 4,
    parent: 3,
    kind: 'client',
    tags: { 'db.system': 'redis', 'server.address': '10.0.0.1' },
  },
  {
    service: 'web',
    id: 5,
    parent: 1,
    kind: 'producer',
    tags: { 'messaging.system': 'kafka' },
  },
];

function framed(message: Buffer) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(message.length);
  return Buffer.concat([length, message]);
}

const FILES = {
  Jaeger: json(asJaeger(ORDER), 2),
  'Jaeger with a byte order mark': Buffer.concat([
    Buffer.from('\ufeff'),
    json(asJaeger(ORDER)),
  ]),
  'a bare list of Jaeger traces': json((asJaeger(ORDER) as any).data),
  OTLP: json(asOtlp(ORDER)),
  "Jaeger v3's envelope": json({ result: asOtlp(ORDER) }),
  "Tempo v1's envelope": json({ batches: asOtlp(ORDER).resourceSpans }),
  "Tempo v2's envelope": json({ trace: asOtlp(ORDER) }),
  'OTLP lines': lines(ORDER.map(span => asOtlp([span]))),
  protobuf: asProtobuf(ORDER),
  "the Collector's framed protobuf": Buffer.concat(
    ORDER.map(span => framed(asProtobuf([span]))),
  ),
  Zipkin: json(asZipkin(ORDER)),
  "Zipkin's list of traces": json([asZipkin(ORDER)]),
  'Zipkin lines': lines(asZipkin(ORDER)),
};

describe('readTraces', () => {
  it.each(Object.entries(FILES))(
    'reads %s, compressed or not',
    async (_, bytes) => {
      const topology = await read(bytes);
      expect(edgeLines(topology)).toEqual([
        'cart -> redis 1',
        'mail ~> kafka 1',
        'mail ~> web 1',
        'web -> cart 1',
        'web -> kafka 1',
      ]);
      expect(topology.services).toEqual(
        expect.arrayContaining([
          { name: 'web', rootCalls: 1 },
          {
            name: 'redis',
            identity: { name: 'redis', address: '10.0.0.1' },
            type: 'database',
            rootCalls: 0,
          },
          { name: 'kafka', type: 'queue', rootCalls: 0 },
        ]),
      );
      expect(topology.routes).toMatchObject([
        { service: 'web', method: 'GET', path: '/order/7?size=2', count: 1 },
      ]);
      expect(topology.routes[0].crosses).toHaveLength(5);
      expect(topology.warnings).toEqual([]);
      expect(await read(gzipSync(bytes))).toEqual(topology);
      expect(await read(zstdCompressSync(bytes))).toEqual(topology);
    },
  );

  it.each([
    ['protobuf', asProtobuf],
    ['JSON', (spans: TestSpan[]) => json(asOtlp(spans))],
  ])("reads the Collector's zstd batches of %s", async (_, write) => {
    const file = Buffer.concat(
      ORDER.map(span => framed(zstdCompressSync(write([span])))),
    );
    expect(await read(file)).toEqual(await read(FILES.OTLP));
    await expect(read(file.subarray(0, -3))).rejects.toThrow('cut off');
  });

  it('refuses joined zstd files rather than read only the first', async () => {
    const part = zstdCompressSync(FILES['OTLP lines']);
    await expect(read(Buffer.concat([part, part]))).rejects.toThrow(
      'several zstd files',
    );
  });

  it("reads Jaeger's and Zipkin's saved dependency graphs", async () => {
    const links = [{ parent: 'web', child: 'cart', callCount: 7 }];
    for (const reply of [{ data: links, total: 1 }, links])
      expect(edgeLines(await read(json(reply)))).toEqual(['web -> cart 7']);
  });

  it('gives the same spans wherever the chunks end', () => {
    const spansOf = (bytes: Buffer, size: number) => {
      const reader = new JsonSpanReader(bytes);
      const spans = [];
      for (let at = 0; at < bytes.length; at += size)
        spans.push(...reader.read(bytes.subarray(at, at + size)));
      return [...spans, ...reader.end()];
    };
    const files = fc.constantFrom(
      FILES.Jaeger,
      FILES.OTLP,
      FILES['OTLP lines'],
      FILES.Zipkin,
    );
    fc.assert(
      fc.property(files, fc.integer({ min: 1, max: 300 }), (bytes, size) => {
        expect(spansOf(bytes, size)).toEqual(spansOf(bytes, bytes.length));
      }),
      { seed: 1 },
    );
  });

  it('refuses a document that is cut off anywhere', async () => {
    const files = fc.constantFrom(
      FILES.Jaeger,
      FILES.OTLP,
      FILES.Zipkin,
      gzipSync(FILES.OTLP),
      framed(FILES.protobuf),
    );
    await fc.assert(
      fc.asyncProperty(files, fc.nat(), (bytes, cut) =>
        expect(
          read(bytes.subarray(0, 8 + (cut % (bytes.length - 8)))),
        ).rejects.toThrow(/^export cannot be read: .*cut off/),
      ),
      { seed: 1 },
    );
  });

  it.each([
    ['', 'is empty'],
    ['timestamp,service\n', 'neither JSON nor OTLP protobuf'],
    ['\x01\x02\x03\x04\x05\x06\x07', 'neither JSON nor OTLP protobuf'],
    ['{"name": "a package"}', 'holds no Jaeger, OTLP or Zipkin v2 spans'],
    [
      '{"data": null, "errors": [{"msg": "trace not found"}]}',
      'trace not found',
    ],
    ['{"data": [{"spans": [{"spanID": oops}]}]}', 'not valid JSON'],
    ['{"data": [{"spans": []},]}', 'not valid JSON from about byte'],
    [
      '{"data": [{"spans": [{"spanID": "1", "tags": 4}]}]}',
      'field of the wrong type',
    ],
    ['[{"traceId": "1", "id": "1", "binaryAnnotations": []}]', 'Zipkin v1'],
    ['{\n  resource: {\n    attributes: {} }\n}', 'console or debug exporter'],
    [
      '{\n "name": "GET",\n "context": {\n "trace_id": "0x1"}}',
      'console or debug exporter',
    ],
    ['{"data":'.repeat(40), 'nested more deeply'],
  ])('refuses %j with its cause', async (text, cause) => {
    await expect(read(Buffer.from(text))).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(cause),
    });
  });

  it('says what it could not use', async () => {
    const { warnings } = await read(
      json({ spans: [{ spanID: '1', processID: 'p9' }, {}], processes: {} }),
    );
    expect(warnings).toEqual([
      expect.stringContaining('1 of its spans had no id'),
      expect.stringContaining('name no listed process'),
      expect.stringContaining('no service.name'),
    ]);
  });

  it.each([
    ['JSON', (spans: TestSpan[]) => json(asJaeger(spans))],
    ['protobuf', asProtobuf],
  ])(
    'follows a chain of 20,000 spans over many chunks of %s',
    async (_, write) => {
      const chain = Array.from({ length: 20_000 }, (__, at) => ({
        service: at % 2 ? 'a' : 'b',
        id: at + 1,
        parent: at,
      })).reverse();
      expect(edgeLines(await read(write(chain)))).toEqual([
        'a -> b 9999',
        'b -> a 10000',
      ]);
    },
  );
});

describe('the topology of spans', () => {
  it('keeps traces apart that use the same span ids', async () => {
    const call = (trace: number, from: string, to: string) => [
      { service: from, id: 1, trace },
      { service: to, id: 2, parent: 1, trace },
    ];
    expect(await edgesOf([...call(1, 'a', 'b'), ...call(2, 'c', 'd')])).toEqual(
      ['a -> b 1', 'c -> d 1'],
    );
  });

  it.each([
    ['Jaeger', (spans: TestSpan[]) => json(asJaeger(spans))],
    ['OTLP', (spans: TestSpan[]) => json(asOtlp(spans))],
    ['protobuf', asProtobuf],
  ])(
    'makes a link in %s an async edge that ChaosRank would not count',
    async (_, write) => {
      const { edges, services } = await read(
        write([
          { service: 'batch', id: 1, trace: 2, link: { trace: 1, id: 1 } },
          { service: 'web', id: 1, trace: 1 },
        ]),
      );
      expect(edges).toEqual([
        { from: 'batch', to: 'web', calls: 1, async: true, directCalls: 0 },
      ]);
      expect(services).toContainEqual({ name: 'batch', rootCalls: 0 });
    },
  );

  it('joins a consumer to a producer by topic where no context was passed on', async () => {
    const tags = { 'messaging.destination.name': 'orders' };
    expect(
      await edgesOf([
        { service: 'web', id: 1, kind: 'producer', tags },
        { service: 'mail', id: 1, trace: 2, kind: 'consumer', tags },
      ]),
    ).toEqual(['mail ~> web 1']);
  });

  it('credits an unanswered call to the service that usually answers for that host', async () => {
    const lost: TestSpan = { ...ORDER[2], trace: 2, parent: undefined };
    expect(await edgesOf([...ORDER.slice(1, 4), lost])).toEqual([
      'web -> cart 2',
    ]);
  });

  it('counts a span once, however often it was sent', async () => {
    const once = await read(json(asOtlp(ORDER)));
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...ORDER), { minLength: 1 }),
        async again => {
          const { services, edges, routes } = once;
          expect(await read(json(asOtlp([...ORDER, ...again])))).toMatchObject({
            ...{ services, edges, routes },
            warnings: [expect.stringContaining(`repeat ${again.length} span`)],
          });
        },
      ),
      { seed: 1, numRuns: 30 },
    );
  });

  it('follows a trace through a hop that keeps half of its id', async () => {
    const whole = 'abcdef0123456789'.repeat(2);
    const text = JSON.stringify(asOtlp(ORDER.slice(2, 4)));
    const id = '1'.padStart(32, '0');
    const halved = text
      .replace(id, whole)
      .replace(id, whole.slice(16).padStart(32, '0'));
    expect(edgeLines(await read(Buffer.from(halved)))).toEqual([
      'web -> cart 1',
    ]);
  });

  it('tells of a span whose parent is lost, and takes it for no entry', async () => {
    const { services, warnings } = await read(
      json(asOtlp([ORDER[1], ORDER[3]])),
    );
    expect(services).toEqual([
      { name: 'web', rootCalls: 1 },
      { name: 'cart', rootCalls: 0 },
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/parent of 1 span, so edges to cart/),
    ]);
  });

  it('takes neither probes nor failures for routes, and groups requests by id', async () => {
    const requests = [
      get('/healthz'),
      get('/item/1', '404'),
      get('/item/2'),
      get('/item/3'),
    ];
    const { routes, services } = await read(
      json(
        asOtlp(
          requests.map((tags, at) => ({
            service: 'web',
            id: at + 1,
            kind: 'server',
            tags,
          })),
        ),
      ),
    );
    expect(routes).toEqual([
      {
        service: 'web',
        method: 'GET',
        path: '/item/2',
        template: '/item/{id}',
        count: 2,
        crosses: [],
      },
    ]);
    expect(services).toEqual([{ name: 'web', rootCalls: 3 }]);
  });

  it('reads what HotROD’s own exporter sent, whose query is only in an event', async () => {
    const topology = await readTraceFiles([
      require.resolve('../__testUtils__/hotrod.pb.gz'),
    ]);
    expect(
      topology.edges.map(({ from, to }) => `${from} ${to}`).sort(),
    ).toEqual([
      'customer mysql',
      'driver redis-manual',
      'frontend customer',
      'frontend driver',
      'frontend route',
    ]);
    expect(topology.routes).toContainEqual(
      expect.objectContaining({
        service: 'frontend',
        path: '/dispatch?customer=123',
      }),
    );
  });

  it('takes a logged query only for the span’s own path, and without its secrets', async () => {
    const tags = { 'http.request.method': 'GET', 'url.path': '/find' };
    const document: any = asJaeger([
      { service: 'web', id: 1, kind: 'server', tags },
    ]);
    const values = [
      7,
      '/other?a=1',
      '/find?a=2 failed',
      'http://web/find?q=x&token=t',
    ];
    document.data[0].spans[0].logs = [
      { fields: values.map(value => ({ value })) },
    ];
    expect((await read(json(document))).routes).toMatchObject([
      { path: '/find?q=x' },
    ]);
  });

  it('takes no inner call for a route where the export lacks the request that made it', async () => {
    const order = (trace): TestSpan[] => [
      { trace, service: 'web', id: 1, kind: 'server', tags: get('/order') },
      { trace, service: 'web', id: 2, parent: 1, kind: 'client' },
      {
        trace,
        service: 'cart',
        id: 3,
        parent: 2,
        kind: 'server',
        tags: get('/items'),
      },
    ];
    const { routes } = await read(
      json(asOtlp([...order(1), ...order(2).slice(1)])),
    );
    expect(routes).toMatchObject([{ service: 'web', path: '/order' }]);
  });

  it('survives spans that are each other’s parent', async () => {
    expect(
      await edgesOf([
        { service: 'a', id: 1, parent: 2, kind: 'client' },
        { service: 'b', id: 2, parent: 1, kind: 'client' },
      ]),
    ).toEqual(['a -> b 1', 'b -> a 1']);
  });
});

describeWith({ shared: true }, 'the public trace exports', () => {
  const thousand = (...edges: string[]) => edges.map(edge => `${edge} 1000`);
  const EDGES: Record<string, string[]> = {
    'jaeger/deathstar-hotel.json.gz': thousand(
      'frontend -> profile',
      'frontend -> reservation',
      'frontend -> search',
      'search -> geo',
      'search -> rate',
    ),
    'jaeger/nodejs-services.json.gz': thousand(
      'init-service -> service1',
      'service1 -> service2',
      'service1 -> service3',
      'service2 -> service4',
      'service3 -> service5',
    ),
    'jaeger/jaeger-ui-flamegraph.json': [
      'load-generator -> ride-sharing-app 1',
    ],
    'jaeger/perses-async-jaeger.json': ['hermes -> server-mock 4'],
    'otlp/kiali-tempo-batches.json': [
      'istio-ingressgateway.istio-system -> productpage.bookinfo 1',
      'productpage.bookinfo -> details.bookinfo 1',
      'productpage.bookinfo -> reviews.bookinfo 1',
      'reviews.bookinfo -> ratings.bookinfo 1',
    ],
    'otlp/tempo-trace-with-queue-database.json': [
      'mythical-recorder ~> mythical-queue 1',
      'mythical-recorder ~> mythical-requester 1',
      'mythical-requester -> mythical-queue 1',
      'mythical-requester -> mythical-server 1',
      'mythical-server -> loki 1',
      'mythical-server -> mythical-database 1',
    ],
    'otlp/tempo-trace-with-virtual-nodes.json': [
      'internal-consumer ~> external-producer 1',
      'mythical-requester -> external-payments-platform 1',
      'mythical-server -> mythical-requester 1',
    ],
    'zipkin/ascend.json': [
      'mobile-gateway -> auth-service 1',
      'mobile-gateway -> content-service 1',
    ],
    'zipkin/messaging-kafka.json': [
      'servicea -> kafka 9',
      'servicea ~> kafka 4',
      'serviceb ~> kafka 3',
      'serviceb ~> servicea 3',
    ],
    'zipkin/messaging.json': [
      'backend ~> frontend 1',
      'backend ~> rabbitmq 1',
      'frontend -> rabbitmq 1',
    ],
    'zipkin/simple-db-p6.json': ['bootifulmeters -> app_db 4'],
    'zipkin/smartthings-oauth-authorization.json': expect.arrayContaining([
      'datamgmt -> auth 20',
      'bouncer -> pusher 5',
      'stlogin -> auth 2',
    ]),
  };

  const WARNINGS: Record<string, string[]> = {
    'otlp/jaeger-v3-get-trace.json': ['no service.name'],
    'otlp/otlp2parquet-trace.json': ['parent of 1 span'],
    'otlp/otel-proto-example.json': ['parent of 1 span'],
    'otlp/perses-pushbytes-incomplete-otlp.json': ['parent of 1 span'],
    'zipkin/envoy.json': ['no service.name'],
  };

  it('each give their edges, or a lone service', async () => {
    const files = readdirSync(sharedPath('data/traces'), {
      recursive: true,
      encoding: 'utf8',
    }).filter(file => /(?<!reference)\.json/.test(file));
    expect(files).toEqual(expect.arrayContaining(Object.keys(EDGES)));
    for (const file of files) {
      const topology = await readTraceFiles([sharedPath('data/traces', file)]);
      expect([file, edgeLines(topology), topology.warnings]).toEqual([
        file,
        EDGES[file] ?? [],
        (WARNINGS[file] ?? []).map(words => expect.stringContaining(words)),
      ]);
      expect(topology.services.length === 1).toBe(!EDGES[file]);
    }
  });
});
