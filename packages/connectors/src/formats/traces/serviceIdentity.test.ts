import { buildTopology, rankServices } from '@faultline/core';
import fc from 'fast-check';
import {
  asJaeger,
  asOtlp,
  asProtobuf,
  asZipkin,
  TestSpan,
} from './__testUtils__/exports';
import { readTraces } from './files/readTraces';

const json = value => Buffer.from(JSON.stringify(value));
const read = (spans, write = all => json(asOtlp(all))) =>
  readTraces([write(spans)], { name: 'export' });
const entity = (name, { spec = {}, kind = 'Component', ...metadata } = {}) => ({
  kind,
  metadata: { name, ...metadata },
  spec,
});
const inNamespace = name => ({ 'service.namespace': name });
const inKubernetes = name => ({ 'k8s.namespace.name': name });

let traces = 0;
/** One trace, in which each service calls the next. Each is a name, or a name and its resource. */
function chain(...hops): TestSpan[] {
  const trace = ++traces;
  return hops.map((hop, at) => {
    const [service, resource] = [hop].flat();
    return { trace, id: at + 1, parent: at, kind: 'server', service, resource };
  });
}
/** A call that no traced service answers. */
const call = (service, tags, resource?): TestSpan[] => [
  { trace: ++traces, id: 1, kind: 'client', service, tags, resource },
];

async function mapOf(spans, { write = undefined, ...input } = {}) {
  const observed = await read(spans.flat(), write);
  const map = buildTopology({ ...input, observed: [observed] });
  return {
    ...map,
    edges: map.topology.edges.map(({ from, to }) => `${from} > ${to}`).sort(),
    warnings: [...observed.warnings, ...map.warnings.observed[0]].join('\n'),
  };
}

describe('namesakes', () => {
  const twoWorkers = place => [
    chain(['worker', place('print')], 'paper'),
    chain(['worker', place('post')], 'stamps'),
  ];

  it.each([
    ['OTLP', spans => json(asOtlp(spans))],
    ['protobuf', asProtobuf],
    ['Jaeger', spans => json(asJaeger(spans))],
    ['Zipkin', spans => json(asZipkin(spans))],
  ])('stay apart in %s, by either kind of namespace', async (_, write) => {
    for (const place of [inNamespace, inKubernetes]) {
      const { edges, warnings, resolve } = await mapOf(twoWorkers(place), {
        write,
      });
      expect(edges).toEqual(['worker.post > stamps', 'worker.print > paper']);
      expect(warnings).toContain('worker.post and worker.print share the name');
      expect(['post/worker', 'worker'].map(resolve)).toEqual([
        'worker.post',
        undefined,
      ]);
    }
  });

  it.each([
    ['its namespace', entity('worker', { namespace: 'print' })],
    ['its system', entity('worker', { spec: { system: 'print' } })],
    [
      'its annotation',
      entity('worker', {
        annotations: { 'backstage.io/kubernetes-namespace': 'print-staging' },
      }),
    ],
    [
      'an alias',
      entity('press', { annotations: { 'faultline/aliases': 'worker.print' } }),
    ],
    ['its name', entity('print-worker')],
  ])('go to the entity that is placed by %s', async (_, placed) => {
    const { edges } = await mapOf(twoWorkers(inKubernetes), {
      entities: [placed],
    });
    expect(edges.sort()).toEqual(
      [`${placed.metadata.name} > paper`, 'worker.post > stamps'].sort(),
    );
  });

  it('go to their own entities where the catalog has both, and to none by a guess', async () => {
    const both = ['print', 'post'].map(namespace =>
      entity('worker', { namespace }),
    );
    expect(
      await mapOf(twoWorkers(inNamespace), { entities: both }),
    ).toMatchObject({
      edges: [
        'component:post/worker > stamps',
        'component:print/worker > paper',
      ],
      warnings: '',
    });
    const { edges } = await mapOf(twoWorkers(inNamespace), {
      entities: [entity('worker')],
    });
    expect(edges).toEqual(['worker.post > stamps', 'worker.print > paper']);
  });

  it('stay apart when each is in a source of its own', async () => {
    const observed = await Promise.all(
      twoWorkers(inNamespace).map(spans => read(spans)),
    );
    expect(
      buildTopology({ observed }).topology.edges.map(edge => edge.from),
    ).toEqual(['worker.print', 'worker.post']);
  });

  const sql = { 'db.system': 'mysql' };
  it.each([
    [
      'hosts in two namespaces',
      [
        call('a', { ...sql, 'server.address': 'db.north.svc' }),
        call('b', {
          ...sql,
          'server.address': 'db-0.db.south.svc.cluster.local:3306',
        }),
      ],
      ['a > db.north', 'b > db.south'],
    ],
    [
      'one bare host, called from two namespaces',
      ['north', 'south'].map(name =>
        call(name, { ...sql, 'server.address': 'db' }, inKubernetes(name)),
      ),
      ['north > db.north', 'south > db.south'],
    ],
    [
      'servers at two addresses',
      [
        call('a', { ...sql, 'net.peer.ip': '10.1.0.1' }),
        call('b', {
          ...sql,
          'peer.service': 'mysql',
          'server.address': '10.1.0.2',
        }),
      ],
      ['a > mysql@10.1.0.1', 'b > mysql@10.1.0.2'],
    ],
    [
      'a database and the service whose name it has',
      [call('tickets', { ...sql, 'db.name': 'tickets' })],
      ['tickets > tickets-db'],
    ],
  ])('are %s', async (_, spans, expected) => {
    expect((await mapOf(spans)).edges).toEqual(expected);
  });

  it.each(['de', 'dev', 'app', 'cloud', 'example', 'co.uk'])(
    'are an entity and the outside host of its name under .%s',
    async domain => {
      const spans = [
        call('till', { 'url.full': `https://bank.${domain}/pay` }),
      ];
      const entities = [entity('bank')];
      const { edges, resolve, warnings } = await mapOf(spans, { entities });
      expect(
        buildTopology({ entities }).resolve(`bank.${domain}`),
      ).toBeUndefined();
      expect(warnings.includes('taken for an outside host')).toBe(
        domain !== 'co.uk',
      );
      expect(edges).toEqual([`till > bank.${domain}`]);
      expect(resolve(`bank.${domain}`)).toBe(`bank.${domain}`);
    },
  );

  it('are a service and a worker that is named after it', async () => {
    const { edges } = await mapOf([
      chain('web', 'orders'),
      chain('orders.worker', 'orders'),
    ]);
    expect(edges).toEqual(['orders.worker > orders', 'web > orders']);
  });

  it('get the same ids in whatever order their spans come', async () => {
    const spans = [
      ...twoWorkers(inNamespace),
      chain('gate.hall', 'gate', 'gate.hall', 'worker'),
    ].flat();
    const { edges } = await mapOf(spans);
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(spans, { minLength: spans.length }),
        async shuffled => {
          expect((await mapOf(shuffled)).edges).toEqual(edges);
        },
      ),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('one service with several names', () => {
  it('is joined with its sidecar', async () => {
    const { edges, topology } = await mapOf([
      chain('gate.hall', 'gate', 'gate.hall', 'seats.hall', 'seats'),
    ]);
    expect(edges).toEqual(['gate > seats']);
    expect(topology.services).toHaveLength(2);
  });

  it.each([
    'seats',
    'seats.hall',
    'seats.hall.svc.cluster.local',
    'hall-seats',
  ])('is joined with its host %s', async host => {
    const seats = [
      'seats',
      { ...inKubernetes('hall'), 'k8s.deployment.name': 'hall-seats' },
    ];
    const { edges, topology } = await mapOf([
      chain(seats),
      call('gate', { 'server.address': host }),
    ]);
    expect(edges).toEqual(['gate > seats']);
    expect(topology.services.map(({ type }) => type)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('is the entity that is named after its workload', async () => {
    const spans = [
      chain('gate', ['SeatingApp', { 'k8s.deployment.name': 'seats' }]),
    ];
    expect((await mapOf(spans, { entities: [entity('seats')] })).edges).toEqual(
      ['gate > seats'],
    );
  });

  it('is the same in every environment, which is said', async () => {
    const { edges, warnings } = await mapOf([
      chain(['gate', inKubernetes('hall-staging')], 'seats'),
      chain(['gate', inKubernetes('hall-prod')], 'seats'),
      chain([
        'seats',
        { ...inKubernetes('one'), 'deployment.environment': 'eu' },
      ]),
      chain([
        'seats',
        { ...inKubernetes('two'), 'deployment.environment': 'us' },
      ]),
    ]);
    expect(edges).toEqual(['gate > seats']);
    expect(warnings).toMatch(
      /gate and seats in eu, hall-prod, hall-staging and us are counted together/,
    );
  });

  it('is the same in each copy of a system, with one route for each request', async () => {
    const copy = (namespace, ...names) => {
      const spans = chain(
        ...names.map(name => [name, inKubernetes(namespace)]),
      );
      spans[0].tags = {
        'http.method': 'GET',
        'http.target': `/${namespace}`,
        'http.route': '/{row}',
      };
      return [
        ...spans,
        ...call(names[0], { 'server.address': 'db' }, inKubernetes(namespace)),
      ];
    };
    const whole = ['hall', 'anna'].map(name =>
      copy(name, 'gate', 'seats', 'till'),
    );
    expect(await mapOf(whole)).toMatchObject({
      edges: ['gate > db', 'gate > seats', 'seats > till'],
      topology: { routes: [{ service: 'gate', count: 2 }] },
      warnings: expect.stringContaining(
        'in anna and hall are counted together',
      ),
    });
    const withPart = [...whole, copy('ben', 'gate')];
    expect(
      (await mapOf(withPart, { entities: [entity('gate')] })).edges,
    ).toHaveLength(3);
  });

  it('is one Kafka, whichever broker is asked', async () => {
    const send = address =>
      call('gate', { 'messaging.system': 'kafka', 'server.address': address });
    expect((await mapOf([send('10.0.0.1'), send('10.0.0.2')])).edges).toEqual([
      'gate > kafka',
    ]);
  });
});

describe('a store at several addresses', () => {
  const redis = (caller, host, more = {}) =>
    call(caller, {
      'db.system': 'redis',
      'net.peer.ip': `10.1.0.${host}`,
      ...more,
    });

  it('is one where they share a caller or a database, which is said', async () => {
    const { edges, warnings } = await mapOf([
      ...[redis('a', 2), redis('a', 1), redis('b', 2), redis('b', 3)],
      redis('c', 4),
      redis('d', 5, { 'db.name': 'seats' }),
      redis('e', 6, { 'db.name': 'seats' }),
    ]);
    expect(edges).toEqual([
      'a > redis@10.1.0.1',
      'b > redis@10.1.0.1',
      'c > redis@10.1.0.4',
      'd > seats',
      'e > seats',
    ]);
    expect(warnings).toContain('10.1.0.2 and 10.1.0.3 are counted as one');
  });

  it('is the one entity of its name, but for an address that another lists', async () => {
    const annotations = { 'faultline/aliases': 'redis@10.1.0.3' };
    const { edges, warnings } = await mapOf(
      [redis('a', 1), redis('b', 2), redis('c', 3)],
      { entities: [entity('redis'), entity('locks', { annotations })] },
    );
    expect(edges).toEqual(['a > redis', 'b > redis', 'c > locks']);
    expect(warnings).toContain('10.1.0.1 and 10.1.0.2 are counted as one');
  });
});

describe('a namespace that is not the one that the entity states', () => {
  const livesIn = (name, namespace) =>
    entity(name, {
      annotations: { 'backstage.io/kubernetes-namespace': namespace },
    });
  const entities = [livesIn('worker', 'print')];
  const inPost = () => chain(['worker', inKubernetes('post')], 'stamps');

  it.each([
    ['the traces have both', [chain(['ink', inKubernetes('print')])], []],
    ['the catalog has both', [], [livesIn('stamps', 'post')]],
    [
      'it is left over among namesakes',
      [chain(['worker', inKubernetes('bar')])],
      [entity('bar-worker')],
    ],
  ])('shows a namesake where %s', async (_, spans, others) => {
    const { edges, warnings } = await mapOf([inPost(), ...spans], {
      entities: [...entities, ...others],
    });
    expect(edges).toEqual(['worker.post > stamps']);
    expect(warnings).toContain('kept apart');
  });

  it("is otherwise the entity's, with a warning unless only the environment differs", async () => {
    expect(await mapOf([inPost()], { entities })).toMatchObject({
      edges: ['worker > stamps'],
      warnings: expect.stringContaining('states another Kubernetes namespace'),
    });
    const copy = chain(['worker', inKubernetes('print-prod')], 'stamps');
    expect((await mapOf([copy], { entities })).warnings).toBe('');
  });

  it('is told of in an incident', () => {
    const warningsOf = namespace =>
      rankServices({
        model: 'faultline',
        map: buildTopology({ entities }),
        now: new Date('2026-03-05'),
        incidents: [
          {
            id: '1',
            service: 'worker',
            namespace,
            at: '2026-03-04T00:00:00Z',
            type: 'error',
            severity: 'high',
          },
        ],
      }).warnings.join();
    expect(warningsOf('post')).toContain('post/worker are counted for');
    expect(warningsOf('print-qa')).not.toContain('are counted for');
  });
});

describe('a host whose ending is also a top-level domain', () => {
  it.each([
    ['seats.shop', {}],
    ['seats.prod', {}],
    ['seats.cloud', { 'db.system': 'mysql' }],
  ])('is ours as %s', async (host, tags) => {
    const spans = [call('gate', { 'server.address': host, ...tags })];
    const { edges } = await mapOf(spans, { entities: [entity('seats')] });
    expect(edges).toEqual(['gate > seats']);
  });

  it("is resolved behind an alert's namespace", () => {
    const { resolve } = buildTopology({ entities: [entity('seats')] });
    expect(
      ['seats.hall.svc.cluster.local', 'seats.shop', 'seats.de'].map(host =>
        resolve(`monitoring/${host}`),
      ),
    ).toEqual(['seats', 'seats', undefined]);
  });
});

describe('a service without a name', () => {
  it.each(['unknown_service', 'unknown_service:node', 'unknown', ''])(
    'is known by its workload in place of %j',
    async name => {
      const spans = [
        chain(
          [name, { 'k8s.statefulset.name': 'gate' }],
          [name, { 'k8s.pod.name': 'seats-6b7c9d5f44-q2w8z' }],
        ),
      ];
      expect(await mapOf(spans)).toMatchObject({
        edges: ['gate > seats'],
        warnings: '',
      });
    },
  );

  it('is told of where nothing names it', async () => {
    expect(
      (await mapOf([chain('unknown_service:go', 'seats')])).warnings,
    ).toContain('unknown_service:go may stand for several');
  });
});

describe('spans that two sources have', () => {
  const calls = (count, to) =>
    Array.from({ length: count }, () => chain('gate', to)).flat();
  const countsOf = async (...sources) => {
    const observed = await Promise.all(sources.map(spans => read(spans)));
    return buildTopology({ observed }).topology.edges.map(edge => edge.calls);
  };

  it('count once in a copy or a part, and others count in full', async () => {
    const [many, others] = [calls(3000, 'seats'), calls(40, 'seats')];
    expect(await countsOf(many, many)).toEqual([3000]);
    expect(await countsOf(many.slice(0, 200), many)).toEqual([3000]);
    expect(await countsOf(many, others)).toEqual([3040]);
  });

  it('leave an edge that only one has', async () => {
    const shared = calls(50, 'seats');
    const [, own] = await countsOf(
      [...shared, ...calls(30, 'seats')],
      [...shared, ...calls(2, 'bar')],
    );
    expect(own).toBe(2);
  });
});
