import { ConfigReader } from '@backstage/config';
import { proposeRule } from '@faultline/connectors';
import { replayRule, ruleSamplesOf } from '@faultline/core';
import { describeWith } from '@faultline/test-support';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import lodash from 'lodash';
import { stringify } from 'yaml';
import {
  fixesFor,
  planIn,
} from '../../packages/core/src/__testUtils__/manifests';

const BASELINE = 60;
const BOUNDS = [0.1, 0.25, 1, 2.5];
const FOUND = {
  counter: 'http_seconds_count',
  histogram: 'http_seconds',
  statusLabels: ['code'],
  routeLabels: [],
  matchers: ['job="cart"'],
};
const HEALTHY = { requests: 100, failures: 0, slow: 0 };

/** A drill's samples, each of the `window` seconds before it, and the series that Prometheus would have scraped. */
function recordingOf(trafficAt, seconds, window) {
  const traffic = lodash.range(BASELINE + seconds + 1).map(at => {
    const now = trafficAt(at - BASELINE);
    return now && { ...HEALTHY, ...now };
  });
  const total = (name, from, to) =>
    lodash.sumBy(traffic.slice(Math.max(0, from), to + 1), name) ?? 0;
  const samples = traffic.map((now, at) => {
    const [requests, failures, slow] = ['requests', 'failures', 'slow'].map(
      name => total(name, at - window + 1, at),
    );
    const cart = now && {
      requestRate: requests / Math.min(window, at + 1),
      errorRate: failures / requests,
      p95Ms: slow / requests > 0.05 ? 2000 : 90,
      p99Ms: null,
    };
    return {
      at: new Date(at * 1000).toISOString(),
      services: { cart, web: {} },
    };
  });
  const counter = count =>
    traffic.map((now, at) =>
      now ? 1000 + count(name => total(name, 0, at)) : 'stale',
    );
  const series = {
    'http_seconds_count{job="cart",code="200"}': counter(
      of => of('requests') - of('failures'),
    ),
    'http_seconds_count{job="cart",code="503"}': counter(of => of('failures')),
    ...Object.fromEntries(
      [...BOUNDS, '+Inf'].map(le => [
        `http_seconds_bucket{job="cart",le="${le}"}`,
        counter(of => of('requests') - (Number(le) < 2 ? of('slow') : 0)),
      ]),
    ),
  };
  return { samples, series };
}

it('gives no rule to replay that names pods by their addresses', () => {
  const conditionFor = matchers =>
    proposeRule(new ConfigReader({ type: 'prometheus' }), {
      deployment: {
        service: 'cart',
        name: 'cart',
        namespace: 'shop',
        definition: {},
      },
      hypothesis: { minSuccessRate: 0.98 },
      found: { ...FOUND, matchers },
      kind: 'down',
    }).condition;
  expect(conditionFor(['job="cart"'])).toBeDefined();
  expect(conditionFor(['instance=~"10.0.0.1:80"'])).toBeUndefined();
});

describeWith(
  { programs: ['promtool'] },
  'the replay of a proposed rule',
  () => {
    let folder;
    beforeAll(() => {
      folder = mkdtempSync(join(tmpdir(), 'faultline-rule-'));
    });
    afterAll(() => rmSync(folder, { recursive: true }));

    function promtool(...args) {
      const { status, stdout, stderr } = spawnSync('promtool', args, {
        cwd: folder,
        encoding: 'utf8',
      });
      return status === 0 ? 'passed' : stdout + stderr;
    }

    /** Replays the rule, and gives a way to ask Prometheus about the file that its fix writes. */
    async function play(kind, scrape, seconds, trafficAt) {
      const rule = proposeRule(new ConfigReader({ type: 'prometheus' }), {
        deployment: { service: 'cart', name: 'cart', namespace: 'shop' },
        hypothesis: { minSuccessRate: 0.98, maxP95Ms: 500 },
        found: FOUND,
        faultSeconds: seconds,
        lagSeconds: scrape,
        kind,
      });
      const window = Math.max(5, 2 * scrape);
      const { samples, series } = recordingOf(trafficAt, seconds, window);
      const replay = replayRule(
        rule.condition,
        ruleSamplesOf(samples, 'cart', window),
        {
          start: 0,
          injectedAt: BASELINE,
          end: BASELINE + seconds,
        },
      );
      const { workload } = fixesFor().replicas;
      const { changed } = await planIn(
        {
          'staging/rules.yml':
            'groups:\n- name: old\n  interval: 5m\n  rules: []\n',
        },
        {
          type: 'alert-rule',
          workload,
          ...rule,
          intervalSeconds: rule.condition.intervalSeconds,
        },
      );
      writeFileSync(join(folder, 'rules.yml'), changed['staging/rules.yml']);
      expect(promtool('check', 'rules', 'rules.yml')).toBe('passed');

      /** `expected` has, for times from the injection, how many alerts have a state that matches. */
      const ask = (expected: [number, string, number][]) => {
        const test = {
          interval: `${scrape}s`,
          input_series: Object.entries(series).map(([name, values]) => ({
            series: name,
            values: values.filter((_, at) => at % scrape === 0).join(' '),
          })),
          promql_expr_test: expected.map(([at, state, value]) => ({
            expr: `count(max_over_time(ALERTS{alertstate=~"${state}"}[1h])) or vector(0)`,
            eval_time: `${BASELINE + at}s`,
            exp_samples: [{ labels: '{}', value }],
          })),
        };
        writeFileSync(
          join(folder, 'test.yml'),
          stringify({
            rule_files: ['rules.yml'],
            evaluation_interval: `${scrape}s`,
            tests: [test],
          }),
        );
        return promtool('test', 'rules', 'test.yml');
      };
      return { ...replay, ask };
    }

    const from =
      (start, traffic, end = Infinity) =>
      at =>
        at > start && at <= end ? traffic : {};

    it.each([
      ['errors', 1, 30, from(0, { failures: 30 }), 2],
      ['errors', 1, 60, from(0, { failures: 3 }), 2],
      ['errors', 5, 60, from(10, { failures: 50 }), 10],
      ['errors', 15, 60, from(0, { failures: 100 }), 30],
      ['down', 1, 30, from(3, null), 2],
      // It can vouch for a percentile only once the whole window is slow.
      ['latency', 1, 60, from(0, { slow: 100 }), 16],
    ])(
      'agrees with Prometheus that %s fires (scrapes every %d s, a fault of %d s)',
      async (kind, scrape, length, traffic, slack) => {
        const { proven, seconds, ask } = await play(
          kind,
          scrape,
          length,
          traffic,
        );
        expect(proven).toBe(true);
        expect(
          ask([
            [0, 'pending|firing', 0],
            [seconds - slack, 'firing', 0],
            [seconds, 'firing', 1],
          ]),
        ).toBe('passed');
      },
    );

    it.each([
      ['errors under the threshold', 'errors', 1, 60, from(0, { failures: 1 })],
      [
        'a fault shorter than its wait',
        'errors',
        15,
        20,
        from(0, { failures: 100 }),
      ],
      [
        'a blip that leaves the window',
        'errors',
        2,
        60,
        from(0, { failures: 100 }, 1),
      ],
      ['harm that begins late', 'errors', 1, 30, from(25, { failures: 100 })],
      ['a short absence', 'down', 1, 30, from(3, null, 8)],
      ['a few slow requests', 'latency', 1, 60, from(0, { slow: 2 })],
    ])(
      'agrees with Prometheus that it does not fire on %s',
      async (_, kind, scrape, length, traffic) => {
        const { proven, message, ask } = await play(
          kind,
          scrape,
          length,
          traffic,
        );
        expect([proven, message]).toEqual([
          false,
          expect.stringContaining('not shown to fire'),
        ]);
        expect(ask([[length, 'firing', 0]])).toBe('passed');
        expect(ask([[length, 'firing', 1]])).not.toBe('passed');
      },
    );

    it.each([
      ['errors', { failures: 10 }],
      ['latency', { slow: 50 }],
    ])(
      'agrees with Prometheus that it is not silent in a baseline with %s',
      async (kind, traffic) => {
        const { proven, message, ask } = await play(
          kind,
          1,
          60,
          from(-8, traffic),
        );
        expect([proven, message]).toEqual([
          false,
          expect.stringContaining('not silent'),
        ]);
        expect(ask([[0, 'pending', 1]])).toBe('passed');
      },
    );
  },
);
