import fc from 'fast-check';
import { diagnose, suspectsOf } from './diagnose';
import { diagnoseDrill } from './drill/diagnoseDrill';
import { scrubLine } from './drill/scrubLine';
import { observe } from './Observations';
import { LogLine, Telemetry, TimedSpan, USERS } from './Telemetry';

const FAULT = 60;
const SECONDS = Array.from({ length: 90 }, (_, index) => index);
const EDGES = [
  { from: 'web', to: 'api' },
  { from: 'api', to: 'db' },
  { from: 'web', to: 'ads' },
];

/** A level with a tenth of noise, which steps at the fault or follows a function of time. */
function series(
  column: string,
  usual: number,
  later: number | ((at: number) => number) = usual,
) {
  const [service, name] = column.split('_');
  const levelAt =
    typeof later === 'function'
      ? later
      : (at: number) => (at < FAULT ? usual : later);
  const values = SECONDS.map(
    at => levelAt(at) * (1 + 0.1 * Math.sin(at * 2.4 + column.length)),
  );
  return { service, name, times: SECONDS, values };
}

function recording(parts: Partial<Telemetry>): Telemetry {
  return { metrics: [], spans: [], logs: [], edges: EDGES, ...parts };
}

function run(parts: Partial<Telemetry>, injectedAt?: number) {
  const found = diagnose(observe(recording(parts)), injectedAt);
  return { ...found, suspects: suspectsOf(found.ranked) };
}

/** web calls api, which calls db. Times are in milliseconds, and apply from the fault on. */
function traces({ apiWork = 5, apiNetwork = 1, callsDb = true }): TimedSpan[] {
  return SECONDS.flatMap(start => {
    const [work, network, calls] =
      start < FAULT ? [5, 1, true] : [apiWork, apiNetwork, callsDb];
    const dbCall = calls ? 2 + network : 0;
    const chain: [string, string, number][] = [
      ['web', 'GET /', dbCall + work + network + 1],
      ['web', 'call api', dbCall + work + network],
      ['api', 'GET /items', dbCall + work],
      ['api', 'call db', dbCall],
      ['db', 'SELECT', 2],
    ];
    return chain
      .slice(0, calls ? 5 : 3)
      .map(([service, operation, ms], depth) => ({
        traceId: `${start}`,
        id: `${depth}`,
        parentId: depth ? `${depth - 1}` : undefined,
        ...{ service, operation, start, seconds: ms / 1000 },
      }));
  });
}

const slowChain = [
  series('web_latency-ms', 30, 900),
  series('api_latency-ms', 20, 880),
  series('db_latency-ms', 20, 700),
  series('ads_latency-ms', 10),
];

describe('the ranking', () => {
  it('blames the deepest slow service, although its callers slowed more', () => {
    const { suspects } = run({ metrics: slowChain }, FAULT);
    expect(suspects[0].service).toBe('db');
    expect(suspects[1].evidence[0].message).toContain('db may explain that');
    expect(suspects.at(-1)).toEqual({ service: 'ads', score: 0, evidence: [] });
  });

  it('believes a resource more than the latency that it causes', () => {
    const metrics = [
      series('web_latency', 1, 50),
      series('api_cpu', 10, 90),
      series('web_cpu', 10),
    ];
    expect(run({ metrics }, FAULT).suspects[0].service).toBe('api');
  });

  it('is not led by one outlier, a rise in load, or a fall in latency', () => {
    const metrics = [
      series('web_cpu', 10, at => (at === 70 ? 1e6 : 10)),
      series('ads_workload', 10, 500),
      series('db_latency', 100, 1),
      series('api_availability', 100, 50),
    ];
    const { suspects } = run({ metrics }, FAULT);
    expect(
      suspects.filter(({ score }) => score > 0).map(({ service }) => service),
    ).toEqual(['api']);
  });

  it.each([
    [{ apiWork: 300 }, 'Its own time in "GET /items"'],
    [{ apiNetwork: 300 }, '2 of its 2 traced edges slowed'],
    [{ callsDb: false }, 'came with "call db" 60 times in 60, then 0 in 30'],
  ])('finds %j in traces alone', (fault, evidence) => {
    const [first] = run({ spans: traces(fault), edges: [] }, FAULT).suspects;
    expect(first.service).toBe('api');
    expect(first.evidence[0].message).toContain(evidence);
  });

  it('prefers a new error in the logs to one that was always there', () => {
    const logs: LogLine[] = SECONDS.flatMap(at => [
      { at, service: 'ads', message: `ERROR no ad for user ${at}` },
      {
        at,
        service: 'api',
        message: at < FAULT ? 'INFO served' : `ERROR item ${at} is broken`,
      },
    ]);
    const { suspects, detectedAt } = run({ logs: [...logs, ...logs] }, FAULT);
    expect(suspects[0]).toMatchObject({ service: 'api', score: 1 });
    expect(detectedAt).toBeGreaterThan(FAULT);
  });

  it('finds the moment and the origin without an injection time', () => {
    const { changeAt, suspects } = run({ metrics: slowChain });
    expect(Math.abs(changeAt! - FAULT)).toBeLessThan(2);
    expect(suspects[0].service).toBe('db');
  });

  it('ranks every service once, with finite scores, whatever the numbers', () => {
    const column = fc.record({
      service: fc.constantFrom('web', 'api', 'db'),
      name: fc.constantFrom(
        'cpu',
        'latency',
        'errors',
        'availability',
        'up',
        'workload',
        'other',
      ),
      values: fc.array(
        fc.oneof(
          fc.constant(0),
          fc.double({ min: -1e9, max: 1e9, noNaN: true }),
        ),
        { minLength: 1, maxLength: 20 },
      ),
    });
    fc.assert(
      fc.property(
        fc.array(column, { maxLength: 8 }),
        fc.option(fc.nat(25), { nil: undefined }),
        (columns, injectedAt) => {
          const metrics = columns.map(each => ({
            ...each,
            times: SECONDS.slice(0, each.values.length),
          }));
          const edges = [...EDGES, { from: 'db', to: 'web' }];
          const { suspects } = run({ metrics, edges }, injectedAt);
          expect(suspects.map(each => each.service).sort()).toEqual(
            [...new Set(columns.map(each => each.service))].sort(),
          );
          expect(
            suspects.filter(({ score }) => !(score >= 0 && score <= 1)),
          ).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a call that fails before it arrives', () => {
  /** From the fault on, each of these callers fails a request a second, and names its callee. */
  function failing(calls: string[], logsFrom = FAULT): Partial<Telemetry> {
    const pairs = calls.map(call => call.split('>'));
    const logs = SECONDS.flatMap((at): LogLine[] => [
      { at, service: 'web', message: 'served' },
      ...(at < logsFrom ? [] : pairs).map(([service, peer]) => ({
        at,
        service,
        peer,
        message: 'ERROR failed',
      })),
    ]);
    const metrics = ['web', 'api', 'db', 'ads'].flatMap(service => [
      series(`${service}_requests`, 10),
      series(
        `${service}_error-rate`,
        0,
        pairs.some(([from]) => from === service) ? 0.3 : 0,
      ),
    ]);
    return { logs, metrics };
  }
  const first = (parts: Partial<Telemetry>) => run(parts, FAULT).suspects[0];

  it('speaks against the service that the logs say it was meant for', () => {
    expect(first(failing(['web>api', 'api>db']))).toMatchObject({
      service: 'db',
      evidence: [
        {
          kind: 'logs',
          message:
            'Calls to it from api failed: 30 more than usual, in the logs.',
        },
      ],
    });
  });

  it('does so in traces, where the address is known from the calls that arrived', () => {
    const spans = traces({})
      .filter(({ service, start }) => service !== 'db' || start < FAULT)
      .map(span => ({
        ...span,
        peer: span.operation === 'call db' ? 'primary.internal' : undefined,
        failed: span.start >= FAULT,
      }));
    const { metrics } = failing(['web>api', 'api>db']);
    expect(first({ spans, metrics }).service).toBe('db');
  });

  it('speaks against the caller, if the callee serves others', () => {
    const edges = [...EDGES, { from: 'web', to: 'db' }];
    expect(first({ ...failing(['web>api', 'api>db']), edges }).service).toBe(
      'api',
    );
  });

  it('speaks against the caller, if all its calls fail', () => {
    expect(first(failing(['web>api', 'web>ads'])).service).toBe('web');
  });

  it('is no evidence if it always failed', () => {
    expect(first(failing(['web>ads'], 0)).service).toBe('web');
  });

  it.each([
    ['ERROR connect ECONNREFUSED cart.shop:8080', 'cart'],
    ['ERROR Get "http://cart/items": context deadline exceeded', 'cart'],
    [
      '{"level":"error","msg":"Failed","route":"GET /cart","error":"call to cart-store: 503"}',
      'cart-store',
    ],
    ['ERROR rpc to cart: dial cart-store', 'cart-store'],
    ['ERROR GET /cart timed out', undefined],
    ['ERROR the cart is empty', undefined],
    ['INFO the call to cart took 5 ms', undefined],
  ])('is read from %s', (text, peer) => {
    const names = new Map([
      ['cart', 'cart'],
      ['cart.shop', 'cart'],
      ['cart-store', 'cart-store'],
    ]);
    expect(scrubLine('web', 0, text, names).peer).toBe(peer);
  });
});

describe('the detector', () => {
  const surge = series(`${USERS}_offered-rate`, 10, 200);

  it('raises one alarm, soon after a change, from earlier values alone', () => {
    const { changes, detectedAt } = run({ metrics: slowChain }, FAULT);
    expect(changes.alarms).toEqual([{ detectedAt, startedAt: FAULT }]);
    expect(detectedAt).toBeLessThan(FAULT + 10);
    const known = detectedAt! + 1;
    const metrics = slowChain.map(each => ({
      ...each,
      times: each.times.slice(0, known),
      values: each.values.slice(0, known),
    }));
    expect(run({ metrics }, FAULT).detectedAt).toBe(detectedAt);
  });

  it('puts latency down to a surge in the offered rate, but not errors', () => {
    const failing = series('api_error-rate', 0, 0.9);
    expect(
      run({ metrics: [...slowChain, surge] }, FAULT).detectedAt,
    ).toBeNull();
    expect(
      run({ metrics: [...slowChain, surge, failing] }, FAULT).detectedAt,
    ).not.toBeNull();
  });

  it('lets a stall of two seconds pass', () => {
    const stall = (at: number) => (at === 40 || at === 41 ? 2000 : 20);
    const metrics = ['web', 'api', 'db'].map(service =>
      series(`${service}_latency-ms`, 20, stall),
    );
    expect(run({ metrics }).changes.alarms).toEqual([]);
  });
});

describe('the diagnosis of a drill', () => {
  const diagnosisOf = (parts: Partial<Telemetry>, service: string) =>
    diagnoseDrill(recording(parts), FAULT, { service });

  it('ranks alike whatever the target, and says whether it was found', () => {
    const [right, wrong] = ['db', 'ads'].map(target =>
      diagnosisOf({ metrics: slowChain }, target),
    );
    expect(right.rootCause).toMatchObject({
      pointedAtTarget: true,
      targetRank: 1,
    });
    expect(wrong.rootCause).toMatchObject({
      pointedAtTarget: false,
      targetRank: null,
      ranking: right.rootCause!.ranking,
    });
    expect(right.spread!.edges.map(edge => edge.carried)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('says what each kind of signal gave', () => {
    const { detection } = diagnosisOf(
      {
        metrics: [series('web_latency-ms', 30)],
        spans: traces({ apiWork: 900 }),
      },
      'api',
    );
    expect(detection!.anomalous.map(each => each.service)).toEqual(['api']);
    expect(detection!.contributions).toMatchObject([
      { kind: 'metrics', series: 1, changed: 0, seconds: null, share: 0 },
      { kind: 'logs', series: 0 },
      { kind: 'traces', changed: 1, seconds: expect.any(Number), share: 1 },
    ]);
  });

  it('names no suspect where nothing changed', () => {
    expect(
      diagnosisOf({ metrics: [series('web_cpu', 30)] }, 'web').rootCause,
    ).toMatchObject({ ranking: [], pointedAtTarget: null });
  });

  it.each([
    [
      '{"level":"error","message":"Request failed","user":"ann"}',
      'ERROR Request failed',
    ],
    [
      '{"level":"warn","msg":"Used a fallback","error":"TypeError"}',
      'Used fallback',
    ],
    [
      '12:00:01 ERROR login with password: hunter two',
      'ERROR login with password',
    ],
    [
      'cannot reach postgres://app:open-sesame@db/shop for ann@example.com',
      'cannot reach for',
    ],
  ])('keeps only the plain words of %s', (text, message) => {
    expect(scrubLine('web', 0, text).message).toBe(message);
  });
});
