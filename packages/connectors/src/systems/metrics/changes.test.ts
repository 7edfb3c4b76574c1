// Pages that change while they are watched, and labels that only look familiar.
import { standIn } from '../../__testUtils__/standIn';
import { watchPages } from '../../signals/__testUtils__/watchPages';

const HTTP = 'http_server_request_duration_seconds_count';
const line = (labels, count, name = HTTP) => `${name}{${labels}} ${count}\n`;
const served = (status, count, route = '/a') =>
  line(`http_route="${route}",status="${status}"`, count);
const calls = (status, count) =>
  line(
    `rpc_status_code="${status}"`,
    count,
    'rpc_server_call_duration_seconds_count',
  );

describe('a replica that comes during the watch', () => {
  async function failuresOn(page) {
    const pages = { 'cart-0': served(200, 0) };
    const { read, tallyOf, since } = await watchPages(pages);
    await read(60);
    pages['cart-9'] = page(since);
    await read(6);
    await read();
    return tallyOf('cart').failures;
  }
  const startedAt = ms => `process_start_time_seconds ${ms / 1000}\n`;

  it('is counted from its first request', async () => {
    expect(await failuresOn(() => served(503, 9))).toBe(9);
    expect(
      await failuresOn(since => served(503, 9) + startedAt(since + 61_000)),
    ).toBe(9);
  });

  it('brings no counts from before the watch', async () => {
    expect(
      await failuresOn(since => served(503, 9) + startedAt(since - 3_600_000)),
    ).toBe(0);
  });
});

it.each([
  ['idle', second => served(200, second, '/healthz')],
  ['busy', second => served(200, second)],
])(
  'counts a protocol that a service first serves after a baseline in which it was %s',
  async (_, page) => {
    const pages = { 'web-0': page(0) };
    const { read, confirm, tallyOf } = await watchPages(pages);
    pages['web-0'] = page(5);
    await read(5);
    confirm();
    await read(10);
    pages['web-0'] += calls('UNAVAILABLE', 7);
    await read();
    expect(tallyOf('web').failures).toBe(7);
  },
);

it('counts the failures of a service that had no counter in the baseline', async () => {
  const pages = { 'web-0': 'target_info 1\n' };
  const { read, confirm, tallyOf } = await watchPages(pages);
  confirm();
  await read(10);
  pages['web-0'] += served(500, 7);
  await read();
  expect(tallyOf('web').failures).toBe(7);
});

async function underLoad(page) {
  const pages = { 'web-0': page(0) };
  const { read, signalOf, tallyOf } = await watchPages(pages);
  for (let second = 1; second <= 8; second++) {
    pages['web-0'] = page(second);
    await read();
  }
  return { signal: signalOf('web', { web: 10 }), tally: tallyOf('web') };
}

it('tries the next known counter of a protocol where the first misses the load', async () => {
  const { signal } = await underLoad(
    second =>
      served(200, second) +
      line('code="200"', 10 * second, 'http_requests_total'),
  );
  expect(signal).toMatchObject({
    state: 'measured',
    metrics: [{ counter: 'http_requests_total' }],
  });
});

it('does not learn a code that is no status to mean success', async () => {
  const { signal } = await underLoad(second =>
    line('country_code="DE"', 10 * second),
  );
  expect(signal.state).toBe('unrecognised');
});

it("reads a status that a scrape's own label has pushed aside", async () => {
  const { tally } = await underLoad(
    second =>
      line('status="live",exported_status="200"', 10 * second) +
      line('status="live",exported_status="500"', second),
  );
  expect(tally).toMatchObject({ failures: 8, unknown: 0 });
});

it('takes no write for a scrape, and a nested health check for no traffic', async () => {
  const { tally } = await underLoad(second =>
    [
      'method="POST",http_route="/v1/metrics"',
      'method="GET",http_route="/v1/metrics"',
      'method="GET",http_route="/healthz/ready"',
      'method="POST",http_route="/grpc.health.v1.Health/Check"',
    ]
      .map(labels => line(`${labels},status="503"`, second))
      .join(''),
  );
  expect([...tally.routes.keys()]).toEqual(['POST /v1/metrics']);
});

describe("a collector's page, to which each process pushes in its own time", () => {
  /** `pushers` are [service, instance, seconds between pushes, the second of its first push]. */
  async function watchCollector(pushers) {
    const page = second =>
      pushers
        .map(([job, instance, every, first]) =>
          line(
            `job="${job}",instance="${instance}",status="200"`,
            10_000 + 10 * every * Math.floor((second - first) / every),
          ),
        )
        .join('');
    const pages = { shared: page(0) };
    const { url } = await standIn((_, response) => response.end(pages.shared));
    const watching = await watchPages(
      {},
      {
        config: { url },
        services: ['web', 'cart'],
      },
    );
    for (let second = 1; second <= 130; second++) {
      pages.shared = page(second);
      await watching.read();
    }
    watching.confirm();
    return { ...watching, pages };
  }
  const lastSeconds = counts =>
    Math.round((counts.at(-1).end - counts.at(-1).start) / 1000);
  const THREE = [5, 25, 45].map(first => ['web', `web-${first}`, 60, first]);

  it("books a push to the time since that process's last", async () => {
    const { countsOf } = await watchCollector(THREE);
    expect(lastSeconds(countsOf('web'))).toBe(60);
  });

  it("does not take a quick service's interval for a slow one's", async () => {
    const { countsOf } = await watchCollector([
      ['web', 'a', 60, 5],
      ['cart', 'b', 5, 1],
    ]);
    expect(lastSeconds(countsOf('web'))).toBe(60);
  });

  it("takes one process's restart for no other's", async () => {
    const { pages, read, tallyOf } = await watchCollector(THREE);
    const before = tallyOf('web').requests;
    pages.shared = pages.shared.replace(/\d+\n/, '3\n');
    await read();
    expect(tallyOf('web').requests).toBe(before + 3);
  });
});
