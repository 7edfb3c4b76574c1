// Drills whose signals come through the real metrics source, from pages in several dialects.
import { reportToMarkdown } from '@faultline/core';
import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';

const EXISTING = { workload: { profile: 'existing', rps: 0, requests: [] } };

/** No trace tells which requests cross the edge, so only counters can. */
function simulate(dialect, world = {}, changes = {}, whole = {}) {
  const spec = specOf(
    { ...experimentWith(changes), ...whole },
    { crossingShare: 0 },
  );
  const simulation = new Simulation({
    spec,
    constraints: { blastRadius: { maxErrorRate: 1 } },
  });
  Object.assign(simulation.world, { dialect, ...world });
  return simulation;
}

describe.each(['opentelemetry', 'flask', 'home-made'])(
  'on %s metrics',
  dialect => {
    it('a harmless fault passes, and the pass says what it covers', async () => {
      const report = await simulate(dialect, {
        purchases: { rate: 10, errorRate: 0 },
      }).run();
      expect(report.summary).toMatch(
        /^Passed: .* about 80 requests .*the drill's load and other traffic on 2 routes, read at checkout and web\)/,
      );
      expect(report.coverage).toEqual({
        traffic: 'own-load-and-others',
        read: ['checkout', 'web'],
        unread: [],
        limits: [],
      });
      expect(report.routes.map(({ route }) => route).join()).not.toMatch(
        /health/,
      );
      expect(
        report.signals.services.find(({ service }) => service === 'web'),
      ).toMatchObject({
        state: 'measured',
        confirmation: { sent: expect.any(Number) },
      });
      expect(report.edges).toMatchObject([{ held: true }]);
    });

    it("a pass tells of other people's traffic, however little, where it has a route of its own", async () => {
      const report = await simulate(dialect, {
        purchases: { rate: 0.5, errorRate: 0 },
      }).run();
      expect(report.summary).toMatch(/load and other traffic on 2 routes/);
    });

    it("a route of other people's that fails wholly fails the drill at 1% of the traffic, and is named", async () => {
      const report = await simulate(dialect, {
        usersRate: 50,
        purchases: { rate: 0.5, errorRate: 1 },
      }).run();
      expect(report.underChaos.users.successRate).toBe(1);
      expect(report.summary).toMatch(
        /^Failed: (GET )?\/purchase failed at web \(4 of [456] in 8 s\)/,
      );
    });

    it('one stray error fails nothing', async () => {
      const simulation = simulate(dialect);
      const { world } = simulation;
      world.afterInjection(3.5, () => (world.errorRates.checkout = 0.06));
      world.afterInjection(4.5, () => delete world.errorRates.checkout);
      const report = await simulation.run();
      expect(report.underChaos.services.checkout.failures).toBeGreaterThan(0);
      expect(report.verdict).toBe('passed');
    });

    it("other people's requests that hang prevent a pass", async () => {
      const report = await simulate(dialect, {
        purchases: { rate: 5, errorRate: 0, hangs: true },
      }).run();
      expect(report.summary).toMatch(
        /^Inconclusive: web answered \d requests to (GET )?\/purchase where about 4\d were due/,
      );
    });

    it('a fault that changes nothing is not proven', async () => {
      const report = await simulate(dialect, { injection: 'no-effect' }).run();
      expect(report.summary).toMatch(/^Inconclusive: nothing proves/);
    });

    it('existing traffic is enough for either verdict', async () => {
      const run = errorRate =>
        simulate(
          dialect,
          { harm: { errorRate, latencyMs: 0 } },
          {},
          EXISTING,
        ).run();
      expect((await run(0)).summary).toMatch(/^Passed: .*existing traffic/);
      expect((await run(0.2)).summary).toMatch(
        /^Failed: success rate for users was (79|80)/,
      );
    });
  },
);

it('an edge without client metrics is proven and counted by its callee', async () => {
  const { injection, traffic } = await simulate('flask').run();
  expect(injection.evidence[1].message).toMatch(
    /requests that reached payment fell from 20.0 to 0/,
  );
  expect(traffic.message).toMatch(
    /^About 80 requests met the fault, by the counts of payment/,
  );
});

it('failures prevent a pass where every request has a path of its own', async () => {
  const run = errorRate =>
    simulate('flask', {
      usersRate: 100,
      purchases: { rate: 2, errorRate, hasSlugs: true },
    }).run();
  expect((await run(0)).verdict).toBe('passed');
  expect((await run(1)).summary).toMatch(
    /^Inconclusive: 1\d requests failed at web, whose metrics do not tell/,
  );
});

it('a caller that makes the faulted calls and counts no request is unread, not idle', async () => {
  const report = await simulate('flask', { uncounted: ['checkout'] }).run();
  expect(report.summary).toMatch(
    /^Passed, but the real traffic of checkout could not be read: .*read at web\)/,
  );
});

describe('a status that cannot be read', () => {
  it('leaves a caller unread, which the first sentence says', async () => {
    const report = await simulate('no-status', {
      purchases: { rate: 5, errorRate: 1 },
    }).run();
    expect(report.summary).toMatch(
      /^Passed, but the real traffic of checkout and web could not be read: /,
    );
    expect(report.reach.filter(({ state }) => state === 'healthy')).toEqual([]);
    expect(report.bounds.map(({ subject }) => subject)).not.toContain('web');
  });

  it('refuses a drill on existing traffic before anything is broken', async () => {
    const simulation = simulate('no-status', {}, {}, EXISTING);
    const report = await simulation.run();
    expect(report.summary).toMatch(
      /^Refused: .*http_request_duration_seconds_count counts the requests to web, but no label/,
    );
    expect(simulation.samples).toEqual([]);
  });

  it("is no success, although the baseline's own status is learnt to be one", async () => {
    const run = errorRate =>
      simulate(
        'own-words',
        { purchases: { rate: 2, errorRate } },
        {},
        {},
      ).run();
    const [calm, broken] = [await run(0), await run(1)];
    expect(calm.coverage.read).toEqual(['checkout', 'web']);
    expect(broken.summary).toMatch(
      /^Inconclusive: 16 of \d+ requests at web ended with a status that cannot be read/,
    );
  });
});

describe('a histogram with buckets that end at 250, 500 and 1000 ms', () => {
  const run = (latencyMs, maxP99Ms) =>
    simulate(
      'flask',
      { purchases: { rate: 5, errorRate: 0, latencyMs } },
      { hypothesis: { maxP99Ms } },
    ).run();

  it('decides a bound that it proves', async () => {
    expect((await run(300, 500)).bounds).toContainEqual(
      expect.objectContaining({
        subject: 'web',
        observed: 500,
        observedIs: 'at-most',
        held: true,
      }),
    );
    expect((await run(600, 500)).summary).toMatch(
      /^Failed: p99 latency at web was over 500 ms/,
    );
  });

  it.each([500, 900])(
    'decides nothing of requests of %i ms against a bound of 750 ms',
    async latencyMs => {
      expect((await run(latencyMs, 750)).summary).toMatch(
        /^Inconclusive: the p99 latency at web rose to 500 to 1000 ms/,
      );
    },
  );

  it("leaves the load's own requests to the load's own timing", async () => {
    const report = await simulate(
      'flask',
      { harm: { errorRate: 0, latencyMs: 500 } },
      { hypothesis: { maxP99Ms: 750 } },
    ).run();
    expect(report.verdict).toBe('passed');
    expect(report.coverage.limits).toEqual([
      expect.stringMatching(/^Latency was not judged at checkout and web/),
    ]);
  });
});

it.each([0.5, 1.5, 8])(
  'the sentence, the tables, the chart and the export agree on a fault of %f s',
  async seconds => {
    const simulation = simulate(
      'flask',
      { harm: { errorRate: 0.9, latencyMs: 0 } },
      { blastRadius: { maxErrorRate: 1 } },
    );
    simulation.world.afterInjection(seconds, () => simulation.requestStop());
    const report = await simulation.run();
    const { requests, failures, successRate } = report.underChaos.users;
    const total = field =>
      report.timeline
        .filter(point => point.underChaos)
        .reduce((sum, point) => sum + point[field], 0);
    expect(successRate).toBeCloseTo(0.1, 1);
    expect([total('requests'), total('failures')]).toEqual([
      requests,
      failures,
    ]);
    expect(report.bounds[0]).toMatchObject({
      observed: successRate,
      counts: { requests, failures },
    });
    expect(
      report.bounds.find(({ label }) => label === 'Peak error rate').observed,
    ).toBeGreaterThanOrEqual(failures / requests);
    expect(report.underChaos.services.web.successRate).toBeCloseTo(0.1, 1);
    expect(reportToMarkdown(report)).toContain(
      `| ${requests} | ${failures} | 10% |`,
    );
  },
);

it("an abort's sentence gives the figures of the table", async () => {
  const report = await simulate('flask', {
    harm: { errorRate: 0.9, latencyMs: 0 },
  }).run();
  const { requests, failures } = report.underChaos.users;
  expect(report.summary).toContain(
    `90% of users' requests failed (${failures} of ${requests} in the fault's 2 s)`,
  );
  expect(report.stopReason.message).toMatch(/ in the last 3 s\)/);
});
