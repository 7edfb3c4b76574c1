import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { traceSourceProviders } from '@faultline/connectors';
import { Peer } from '@faultline/plugin-chaos-node';
import { LocalServer, serve } from '@faultline/test-support';
import { collectSpans } from './collectSpans';

const T = 1_800_000_000;
const baseline = { start: T - 20.3, end: T };
const fault = { start: T, end: T + 29.6 };
const web = {
  service: { id: 'web' },
  deployment: {
    service: 'web',
    name: 'shop-web',
    namespace: 'shop',
    hosts: ['web.shop'],
  },
} as Required<Peer>;

let server: LocalServer;
afterEach(() => server.close());

/** Collects from a Tempo 3 with ten traces a second, each with its start in tenths of a second as its id. */
async function collect({
  cutoffSeconds = 30,
  tracedAs = 'shop-web',
  knowsHints = true,
}): Promise<{ starts: number[]; notes: string[]; peer?: string }> {
  let now = fault.end;
  server = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, server.url);
    if (pathname === '/api/search') {
      const q = searchParams.get('q')!;
      const [from, until, limit] = ['start', 'end', 'limit'].map(name =>
        Number(searchParams.get(name)),
      );
      if (until <= from || (!knowsHints && q.includes(' with '))) {
        response.writeHead(400).end('invalid request');
        return;
      }
      const end = Math.min(until, Math.floor(now - cutoffSeconds));
      const start = from > end ? Math.floor(now - 900) : from;
      const ids = Array.from(
        { length: 10 * (end - start) },
        (_, index) => 10 * start + index,
      );
      if (q.endsWith(' with (most_recent=true)')) ids.reverse();
      const traces = ids
        .slice(0, limit)
        .map(id => ({ traceID: id.toString(16) }));
      response.end(
        JSON.stringify(q.includes(`"${tracedAs}"`) ? { traces } : {}),
      );
      return;
    }
    const traceId = pathname.split('/').at(-1)!;
    const attributes = (key: string, stringValue: string): object[] => [
      { key, value: { stringValue } },
    ];
    const nanos = `${parseInt(traceId, 16)}00000000`;
    const span = {
      traceId,
      spanId: '01',
      kind: 'SPAN_KIND_CLIENT',
      attributes: attributes('server.address', 'web.shop'),
      startTimeUnixNano: nanos,
      endTimeUnixNano: nanos,
    };
    const resource = { attributes: attributes('service.name', tracedAs) };
    response.end(
      JSON.stringify({
        batches: [{ resource, scopeSpans: [{ spans: [span] }] }],
      }),
    );
  });
  const source = traceSourceProviders
    .find(({ type }) => type === 'tempo')!
    .create({
      name: 'tempo',
      config: new ConfigReader({ url: server.url }),
      logger: mockServices.logger.mock(),
    });
  const { spans, notes } = await collectSpans(
    source.spans!.bind(source),
    {
      entryPoints: [web],
      running: [web],
      baseline,
      fault,
      untilSearchable: async at => {
        now = Math.max(now, at + source.searchDelaySeconds! + 1);
      },
    },
    new AbortController().signal,
  );
  return {
    starts: spans.map(({ start }) => start),
    notes,
    peer: spans[0]?.peer,
  };
}

describe('collectSpans, on Tempo', () => {
  it("has the newest traces of each slice, up to the fault's end, and knows a peer by its host name", async () => {
    const { starts, notes, peer } = await collect({});
    expect(starts).toHaveLength(200);
    expect(Math.min(...starts)).toBeGreaterThan(baseline.start);
    expect(Math.max(...starts)).toBeCloseTo(T + 28.9);
    expect([notes, peer]).toEqual([[], 'web']);
  });

  it('takes nothing from another time, and says what it lacks, if Tempo holds back more than usual', async () => {
    const { starts, notes } = await collect({
      cutoffSeconds: 45,
      knowsHints: false,
    });
    expect(Math.min(...starts)).toBeGreaterThanOrEqual(baseline.start);
    expect(notes).toEqual([
      expect.stringMatching(/no traces from the last \d+ s of the fault/),
    ]);
  });

  it("finds a service under its entity's name too", async () => {
    expect((await collect({ tracedAs: 'web' })).starts).toHaveLength(200);
  });

  it('names what it searched for in vain', async () => {
    expect((await collect({ tracedAs: 'storefront' })).notes).toEqual([
      expect.stringContaining('no traces of shop-web and web'),
    ]);
  });
});
